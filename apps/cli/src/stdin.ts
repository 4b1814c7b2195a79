import { decodeText } from '@confer/host';
import { usageError } from './command.js';

/** Well above what any message may be, so that the operation's own limit is the one that speaks. */
const MAX_BYTES = 1024 * 1024;

/** The given words, or else what is piped in. Undefined when there is neither. */
export async function textFrom(words: readonly string[]): Promise<string | undefined> {
  if (words.length > 0 && words.join() !== '-') return words.join(' ');
  if (process.stdin.isTTY) return undefined;
  const text = await readText(process.stdin, MAX_BYTES);
  if (text === undefined)
    throw usageError('the text on stdin may be at most 65,536 bytes', 'put longer text in a file, and name that');
  return text.replaceAll('\r\n', '\n').trimEnd() || undefined;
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
