import type { Json, ReadEvent } from '@confer/protocol';
import { DecodingError } from '../files/encoding.js';
import { headOf, readLines } from '../files/lines.js';
import { type Piece, parseLines } from '../files/records.js';
import type { Branch } from './branch.js';
import type { LogFormat, LogPart } from './format.js';
import { quickest } from './quickest.js';

/** Up to this much of a log is parsed once and held; a longer one is parsed again after the survey. */
const MAX_HELD_BYTES = 8 * 1024 * 1024;

export interface Located<R> {
  record: R;
  /** The line's number among all that were surveyed. Records that were joined count as a line each. */
  line: number;
  path: string;
  offset: number;
}

export interface Survey<R> {
  /** The bytes of each part that were surveyed. */
  spans: { path: string; from: number; to: number }[];
  /** For each part that goes on past the session's share of it, by its path: the first record that was left out. */
  leftOut: Map<string, R>;
  held: Located<R>[] | undefined;
  problems: ReadEvent[];
  skipped: { corrupt: number; oversized: number };
  /** False when the last record has no newline yet, or the file could not be read to its end. */
  endsCleanly: boolean;
}

/** The first pass: feeds every line's link to `branch`. Stops early once the branch needs a restart. */
export async function surveyLog<R, State extends Json>(
  parts: readonly LogPart<R>[],
  from: number,
  format: LogFormat<R, State>,
  state: State,
  branch: Branch,
): Promise<Survey<R>> {
  const skipped = { corrupt: 0, oversized: 0 };
  const survey: Survey<R> = { spans: [], leftOut: new Map(), held: [], problems: [], skipped, endsCleanly: true };
  let lines = 0;
  let bytes = 0;

  async function surveyPart({ path, endsAt }: LogPart<R>): Promise<void> {
    const span = { path, from, to: from };
    survey.spans.push(span);
    for await (const batch of readLines(path, { from })) {
      for (const line of parseLines(batch)) {
        const record = recordOn(line, format);
        if (record === undefined) {
          if (line.state === 'unfinished') return;
          skipped[line.state === 'oversized' ? 'oversized' : 'corrupt']++;
          branch.add(format.salvage?.(headOf(line), state));
        } else {
          if (endsAt?.(record, line.offset)) {
            survey.leftOut.set(path, record);
            return;
          }
          branch.add(format.link?.(record, state));
          survey.held?.push({ record, line: lines, path, offset: line.offset });
        }
        if (branch.needsRestart) return;
        lines++;
        bytes += line.bytes.length;
        if (bytes > MAX_HELD_BYTES) survey.held = undefined;
        if (line.state === 'unfinished') survey.endsCleanly = false;
        span.to = line.end;
      }
    }
  }

  for (const part of parts) {
    try {
      await surveyPart(part);
    } catch (error) {
      if (!(error instanceof DecodingError)) throw error;
      survey.problems.push({ type: 'gap', message: `the end of ${part.path} is missing: ${error.message}` });
      survey.endsCleanly = false;
    }
  }
  if (from === 0 && lines > 1 && skipped.corrupt === lines) {
    survey.problems.push({ type: 'gap', message: 'its file is not JSON Lines: no line holds a whole record' });
  }
  return survey;
}

/** The second pass: the surveyed records, in batches. */
export async function* surveyedRecords<R>(
  { spans, held }: Survey<R>,
  format: Pick<LogFormat<R>, 'record'>,
): AsyncGenerator<Located<R>[]> {
  if (held) return yield held;
  let number = 0;
  for (const { path, from, to } of spans.filter((span) => span.to > span.from)) {
    for await (const batch of readLines(path, { from })) {
      const records: Located<R>[] = [];
      for (const line of parseLines(batch).filter(({ offset }) => offset < to)) {
        const record = recordOn(line, format);
        if (record !== undefined) records.push({ record, line: number, path, offset: line.offset });
        number++;
      }
      yield records;
      if (batch.some(({ end }) => end >= to)) break;
    }
  }
}

function recordOn<R>({ value }: Piece, format: Pick<LogFormat<R>, 'record'>): R | undefined {
  return value && quickest(format.record).safeParse(value).data;
}
