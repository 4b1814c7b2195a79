export * from '@confer/flow-runner';
