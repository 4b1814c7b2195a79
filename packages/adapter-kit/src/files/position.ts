import { fstatSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import * as z from 'zod';
import { encodingOf, withFile } from './chunks.js';

/** Up to this size every byte is checked. Beyond it, blocks spread evenly from the first to the last are. */
export const FULLY_CHECKED_BYTES = 4 * 1024 * 1024;
const BLOCK_BYTES = 16 * 1024;
const SAMPLED_BLOCKS = 64;

/** An offset in a file, with evidence of the bytes before it. */
export const positionSchema = z.object({ offset: z.int().nonnegative(), digest: z.number() });
export type Position = z.infer<typeof positionSchema>;

let block: Buffer | undefined;

/** Undefined where reading cannot go on from `offset`: the file is shorter, or is not stored as plain bytes. */
export function positionAt(path: string, offset: number): Position | undefined {
  return withFile(path, (descriptor) => {
    if (fstatSync(descriptor).size < offset || encodingOf(descriptor) !== 'plain') return undefined;
    block ??= Buffer.allocUnsafeSlow(BLOCK_BYTES);
    const blocks = offset > FULLY_CHECKED_BYTES ? SAMPLED_BLOCKS : Math.ceil(offset / BLOCK_BYTES);
    const blockLength = Math.min(BLOCK_BYTES, offset);
    // The first block starts the file, and the last ends at the offset.
    const stride = (offset - blockLength) / Math.max(1, blocks - 1);
    let digest = 0;
    for (let index = 0; index < blocks; index++) {
      const length = readSync(descriptor, block, 0, blockLength, Math.round(index * stride));
      digest = crc32(block.subarray(0, length), digest);
    }
    return { offset, digest };
  });
}

/** Whether the file has only grown since `position` was taken. */
export function stillHolds(path: string, position: Position): boolean {
  return positionAt(path, position.offset)?.digest === position.digest;
}
