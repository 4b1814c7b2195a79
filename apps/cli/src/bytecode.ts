// What the build that saves bytecode and the launcher that uses it must agree on.

export function wrapChunk(source: string): string {
  return `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
}

export function bytecodePath(chunkPath: string): string {
  return `${chunkPath}.bytecode`;
}
