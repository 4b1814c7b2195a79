import { decodeText } from '@confer/protocol';
import { usageError } from './command.js';

/** Well above what any message may be, so that the operation's own limit is the one that speaks. */
const MAX_BYTES = 1024 * 1024;

/** The given words, or else what is piped in. Undefined when there is neither. */
export async function textFrom(words: readonly string[]): Promise<string | undefined> {
  if (words.length > 0 && words.join() !== '-') return words.join(' ');
  if (process.stdin.isTTY) return undefined;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > MAX_BYTES)
      throw usageError('the text on stdin may be at most 65,536 bytes', 'put longer text in a file, and name that');
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks)).replaceAll('\r\n', '\n').trimEnd() || undefined;
}
