import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '@confer/host';
import { Decompress } from 'fzstd';
import { DecodingError, type Encoding } from './encoding.js';

/** One small piece of zstd can expand thirty thousand times, and all of it arrives at once. */
const ZSTD_PIECE_BYTES = 512;

export async function* decode(encoding: Exclude<Encoding, 'plain'>, raw: Iterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    if (encoding === 'gzip') yield* gunzip(raw);
    else if (encoding === 'zstd') yield* unzstd(raw);
    else yield* transcode(encoding, raw);
  } catch (cause) {
    throw new DecodingError(`its ${encoding} data is damaged or cut short (${messageOf(cause)})`, { cause });
  }
}

async function* gunzip(raw: Iterable<Buffer>): AsyncGenerator<Buffer> {
  // The stream reads ahead, and the raw chunks share one buffer.
  const input = Readable.from(copies(raw), { highWaterMark: 1 });
  const output = createGunzip({ chunkSize: 64 * 1024 });
  input.on('error', (error) => output.destroy(error));
  try {
    yield* input.pipe(output);
  } finally {
    input.destroy();
  }
}

// Node's own zstd stops silently after the first frame, and Node 20 has none.
function* unzstd(raw: Iterable<Buffer>): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((data) => ready.push(Buffer.from(data)));
  for (const chunk of copies(raw)) {
    for (let start = 0; start < chunk.length; start += ZSTD_PIECE_BYTES) {
      stream.push(chunk.subarray(start, start + ZSTD_PIECE_BYTES));
      yield* ready.splice(0);
    }
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

function* transcode(encoding: string, raw: Iterable<Buffer>): Generator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for (const chunk of raw) yield Buffer.from(decoder.decode(chunk, { stream: true }));
}

function* copies(raw: Iterable<Buffer>): Generator<Buffer> {
  for (const chunk of raw) yield Buffer.from(chunk);
}
