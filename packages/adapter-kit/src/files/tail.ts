import type { Facts } from '@confer/protocol';
import type * as z from 'zod';
import { measureFile } from './chunks.js';
import type { Line } from './lines.js';
import { parseLine } from './records.js';
import { readableLines, type Wanted } from './skim.js';

const TAIL_BYTES = 32 * 1024;
/** Providers and agents share no code for it, and most agents save only the words. */
const LIMIT =
  /\b429\b|\b(rate|usage|spend(ing)?)[ _-]?limit(?!ing|er)|\blimit (reached|exceeded)|hit your .{0,20}limit|(?<!disk )quota|credit/i;

interface TailRecords {
  /** A failure of the model's API, parsed to its message. */
  failure: Wanted<string>;
  /** A record that shows the conversation to have gone on after a failure. */
  progress: z.ZodType;
  /** Parsed to the name of the git branch. */
  branch?: Wanted<string>;
}

/** What the end of a JSON Lines file tells. A compressed file, whose end is costly to reach, tells only its size. */
export async function describeTail(
  path: string,
  wanted: TailRecords,
): Promise<Pick<Facts, 'bytes' | 'stopped' | 'branch'>> {
  const { size: bytes, isPlain } = measureFile(path);
  if (!isPlain) return { bytes };

  let failure: string | undefined;
  let branch: string | undefined;
  for await (const lines of readableLines(path, Math.max(0, bytes - TAIL_BYTES))) {
    for (const line of lines) {
      if (failure !== undefined && hasRecord(line, wanted.progress)) failure = undefined;
      failure = valueIn(line, wanted.failure) ?? failure;
    }
    branch = lastValueIn(lines, wanted.branch) ?? branch;
  }
  return { bytes, branch, stopped: failure === undefined ? undefined : stoppedBy(failure) };
}

/** The fact for a session whose last answer was this failure. */
export function stoppedBy(message: string): Facts['stopped'] {
  return { reason: LIMIT.test(message) ? 'limit' : 'error', message };
}

function hasRecord(line: Line, schema: z.ZodType): boolean {
  return parseLine(line).some(({ value }) => schema.safeParse(value).success);
}

function valueIn(line: Line, { marker, schema }: Wanted<string>): string | undefined {
  return line.bytes.includes(marker) ? schema.safeParse(parseLine(line).at(-1)?.value).data : undefined;
}

function lastValueIn(lines: Line[], wanted: Wanted<string> | undefined): string | undefined {
  if (!wanted) return undefined;
  for (const line of lines.toReversed()) {
    const value = valueIn(line, wanted);
    if (value !== undefined) return value;
  }
  return undefined;
}
