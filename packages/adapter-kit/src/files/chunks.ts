import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { utf16Encoding } from '@confer/host';
import type { Encoding } from './encoding.js';

/** Many reads want only the head of a file. Later chunks are larger, so that fewer lines are cut and copied. */
const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 256 * 1024;
const CHUNKS_BETWEEN_PAUSES = 16;
const spareBuffers: Buffer[] = [];

/**
 * A file's content as UTF-8, in bounded chunks; gzip, zstd and UTF-16 are recognised by their first bytes and decoded.
 * A chunk is valid only until the next is asked for. `from` applies to plain files.
 */
export async function* readChunks(path: string, from = 0): AsyncGenerator<Buffer> {
  const descriptor = openSync(path, 'r');
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    const encoding = encodingOf(descriptor);
    const raw = rawChunks(descriptor, buffer, encoding === 'plain' ? from : 0);
    const chunks = encoding === 'plain' ? raw : (await import('./decode.js')).decode(encoding, raw);
    let delivered = 0;
    for await (const chunk of chunks) {
      yield chunk;
      // Reads are synchronous because that is several times faster; pauses keep a server responsive.
      if (++delivered % CHUNKS_BETWEEN_PAUSES === 0) await setImmediate();
    }
  } finally {
    closeSync(descriptor);
    spareBuffers.push(buffer);
  }
}

function* rawChunks(descriptor: number, buffer: Buffer, from: number): Generator<Buffer> {
  for (let position = from; ; ) {
    const length = readSync(descriptor, buffer, 0, position === from ? FIRST_CHUNK_BYTES : CHUNK_BYTES, position);
    if (length === 0) return;
    position += length;
    yield buffer.subarray(0, length);
  }
}

export function encodingOf(descriptor: number): Encoding {
  const magic = Buffer.allocUnsafe(4).fill(0);
  readSync(descriptor, magic, 0, 4, 0);
  if (magic.readUInt16BE() === 0x1f8b) return 'gzip';
  // A zstd file may open with a skippable frame.
  if (magic.readUInt32LE() === 0xfd2fb528 || magic.readUInt32LE() >>> 4 === 0x184d2a5) return 'zstd';
  return utf16Encoding(magic) ?? 'plain';
}

/** Only a plain file can be read from the middle. */
export function measureFile(path: string): { size: number; mtimeMs: number; isPlain: boolean } {
  return withFile(path, (descriptor) => {
    const { size, mtimeMs } = fstatSync(descriptor);
    return { size, mtimeMs, isPlain: encodingOf(descriptor) === 'plain' };
  });
}

export function withFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, 'r');
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
