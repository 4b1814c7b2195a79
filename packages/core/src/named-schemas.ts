// Schemas are looked up by name in this module, and not in the protocol's own index. A bundler must keep all of a
// module that is used in that way, and every command loads the index for its errors.
export * from '@confer/protocol';
