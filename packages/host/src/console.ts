import { fstatSync, writeSync } from 'node:fs';
import { type Platform, thisPlatform } from './platform.js';
import { attempt, codeOf } from './pure/errors.js';
import { sleepSync } from './sleep.js';

const STDOUT = 1;
const READER_HAS_LEFT = ['EPIPE', 'ECONNRESET', 'EOF'];

export function isTerminal(descriptor: number, platform: Platform = thisPlatform): boolean {
  // `node:tty` is slow to load, so a pipe or a file is told without it. A Windows console may refuse `fstat`.
  const mayBeOne = platform === 'win32' || attempt(() => fstatSync(descriptor).isCharacterDevice()) === true;
  return mayBeOne && process.getBuiltinModule('node:tty').isatty(descriptor);
}

/**
 * Writes to stdout or stderr, and gives false when the reader has left. It blocks while the reader is behind, which
 * bounds memory. `process.stdout` would queue instead, and is slow to load.
 */
export function writeOutput(descriptor: 1 | 2, text: string, platform: Platform = thisPlatform): boolean {
  // A Windows console takes raw bytes for its old code page. Node's stream gives it UTF-16, and turns on colours.
  if (platform === 'win32' && isTerminal(descriptor, platform)) {
    (descriptor === STDOUT ? process.stdout : process.stderr).write(text);
    return true;
  }
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const code = codeOf(error) ?? '';
      if (READER_HAS_LEFT.includes(code)) return false;
      if (code !== 'EAGAIN') throw error;
      sleepSync(1);
    }
  }
  return true;
}
