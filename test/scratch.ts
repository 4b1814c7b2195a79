import { mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder that lasts as long as the running test. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'confer-test-')));
  // A process that the test has just ended may still be writing there.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** No platform can make this folder, as its parent is a file. */
export const UNWRITABLE = join(import.meta.filename, 'confer');

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Writes `{ path: content }` below a folder. A list of records becomes JSON Lines. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Array.isArray(content) ? jsonl(content) : content);
  }
  return folder;
}

export function filesBelow(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

export const user = (text) => ({ role: 'user', text });
export const assistant = (text, ...tools) => ({ role: 'assistant', text, tools });
/** A session's messages as `role: text` lines. */
export const dialogue = ({ messages }) => messages.map(({ role, text }) => `${role}: ${text}`);

/** A valid zstd frame of uncompressed blocks, since Node 20 has no compressor. */
export function zstdFrame(text) {
  const bytes = Buffer.from(text);
  const parts = [Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38])];
  for (let at = 0; at < bytes.length; at += 100_000) {
    const block = bytes.subarray(at, at + 100_000);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + block.length === bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}
