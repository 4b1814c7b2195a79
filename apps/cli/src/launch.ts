// Loads the bundle with the bytecode that the build saved, which takes a tenth off a warm command.
// V8 refuses bytecode from any other version of itself, and then compiles the source as usual.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';
import { bytecodePath, wrapChunk } from './bytecode.js';
import type { main } from './main.js';

const chunks = new Map<string, { exports: unknown }>();
const requireOutside = createRequire(import.meta.filename);

export function launch(...line: Parameters<typeof main>): void {
  void (load('./main.cjs') as { main: typeof main }).main(...line);
}

function load(specifier: string): unknown {
  if (!specifier.startsWith('./')) return requireOutside(specifier);
  const filename = import.meta.dirname + specifier.slice(1);
  let chunk = chunks.get(filename);
  if (!chunk) {
    chunk = { exports: {} };
    chunks.set(filename, chunk);
    const cachedData = existsSync(bytecodePath(filename)) ? readFileSync(bytecodePath(filename)) : undefined;
    const script = new Script(wrapChunk(readFileSync(filename, 'utf8')), { filename, cachedData });
    script.runInThisContext()(chunk.exports, load, chunk, filename, import.meta.dirname);
  }
  return chunk.exports;
}
