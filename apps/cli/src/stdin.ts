import { fstatSync } from 'node:fs';
import { PassThrough } from 'node:stream';
import { attempt, decodeText } from '@confer/host';
import { usageError } from './command.js';
import type { Terminal } from './terminal.js';

const STDIN = 0;
/** Well above what any message may be, so that the operation's own limit is the one that speaks. */
const MAX_BYTES = 1024 * 1024;
/** How long a stdin may stay silent before it counts as unused, when there are words and when there are none. */
const PATIENCE_SECONDS = { withWords: 3, alone: 10 };

/** The given words, or else what is piped in. Undefined when there is neither. */
export async function textFrom(words: readonly string[]): Promise<string | undefined> {
  if (words.length > 0 && words.join() !== '-') return words.join(' ');
  // The text is needed, so a pipeline gets all the time that it takes.
  const mustWait = words.length > 0 || attempt(() => fstatSync(STDIN).isFIFO());
  return (await readStdin(mustWait ? undefined : PATIENCE_SECONDS.alone)).text;
}

/**
 * The given words, followed by what is piped in. Agents' shells leave stdin open and never write to it, which
 * looks just like a slow pipeline. So it gets a few seconds to begin, or any time when the last word is `-`.
 */
export async function textFromBoth(
  words: readonly string[],
  terminal: Terminal,
  { isNeeded = true } = {},
): Promise<string | undefined> {
  const mustWait = words.at(-1) === '-';
  const typed = (mustWait ? words.slice(0, -1) : words).join(' ');
  if (typed === '' && isNeeded) return textFrom(words);
  const seconds = PATIENCE_SECONDS.withWords;
  const { text, wasSilent } = await readStdin(mustWait ? undefined : seconds);
  if (wasSilent)
    terminal.warn([`stdin was silent for ${seconds} s, and is read no further; to wait for it, end the task with -`]);
  return [typed, text].filter(Boolean).join('\n\n') || undefined;
}

async function readStdin(patienceSeconds: number | undefined): Promise<{ text?: string; wasSilent: boolean }> {
  const { stdin } = process;
  if (stdin.isTTY) return { wasSilent: false };
  const received = new PassThrough();
  let wasSilent = false;
  const giveUp = (): void => {
    wasSilent = true;
    stdin.unpipe(received);
    received.end();
  };
  const timer = patienceSeconds === undefined ? undefined : setTimeout(giveUp, patienceSeconds * 1000);
  // A pipeline that has begun will end. A socket is a parent program's, which may keep it open after writing.
  const isSocket = attempt(() => fstatSync(STDIN).isSocket());
  stdin.on('data', () => (isSocket ? timer?.refresh() : clearTimeout(timer)));
  stdin.on('error', (error) => received.destroy(error));
  try {
    const text = await readText(stdin.pipe(received), MAX_BYTES);
    if (text === undefined)
      throw usageError('the text on stdin may be at most 65,536 bytes', 'put longer text in a file, and name that');
    return { text: text.replaceAll('\r\n', '\n').trimEnd() || undefined, wasSilent };
  } finally {
    clearTimeout(timer);
    stdin.destroy();
  }
}

/** Undefined as soon as there is more than `maxBytes`. */
export async function readText(source: AsyncIterable<Buffer>, maxBytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of source) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
