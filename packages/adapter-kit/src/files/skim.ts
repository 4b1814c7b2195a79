// Cheap looks into a JSON Lines file, for describing a session without parsing all of it.
import type { Json, ReadEvent } from '@confer/protocol';
import * as z from 'zod';
import { isoTime } from '../events.js';
import type { LogFormat } from '../log/format.js';
import { measureFile } from './chunks.js';
import { DecodingError } from './encoding.js';
import { type Line, linesIn } from './lines.js';
import { FULLY_CHECKED_BYTES, positionAt, positionSchema, stillHolds } from './position.js';
import { parseLine } from './records.js';

const TAIL_BYTES = 16 * 1024;

/** The records that fit `schema`, from the top. Stop early to read only the head of a file. */
export async function* readRecords<T>(path: string, schema: z.ZodType<T>, from = 0): AsyncGenerator<T> {
  for await (const batch of readableLines(path, from)) {
    for (const line of batch) {
      for (const { value } of parseLine(line)) {
        const record = schema.safeParse(value);
        if (record.success) yield record.data;
      }
    }
  }
}

/**
 * The first thing that a person said in a log, less the boilerplate that the format's `topicOf` takes off.
 * `see` is shown each record up to there.
 */
export async function firstPrompt<R, State extends Json>(
  path: string,
  format: LogFormat<R, State>,
  see?: (record: R) => void,
): Promise<string | undefined> {
  const state = format.initialState();
  let boilerplate: string | undefined;

  function promptIn(events: ReadEvent[]): string | undefined {
    for (const event of events) {
      const prompt = event.type === 'text' && event.role === 'user' ? event.text.trim() : '';
      if (!prompt) continue;
      const topic = format.topicOf ? format.topicOf(prompt).trim() : prompt;
      if (topic) return topic;
      boilerplate ??= prompt;
    }
    return undefined;
  }

  for await (const record of readRecords(path, format.record)) {
    see?.(record);
    const prompt = promptIn(format.decode(record, state, {}));
    if (prompt) return prompt;
  }
  return promptIn(format.flush?.(state) ?? []) ?? boilerplate;
}

/** The last `timestamp` field in a file, or else its modification time. */
export async function lastTimestamp(path: string): Promise<string | undefined> {
  const { size, mtimeMs, isPlain } = measureFile(path);
  for (let reach = isPlain ? TAIL_BYTES : size; ; reach *= 8) {
    let latest: string | undefined;
    // A line that the start of the reach cuts in two does not parse, and so is passed over.
    for await (const batch of readableLines(path, Math.max(0, size - reach))) {
      latest = lastTimeIn(batch) ?? latest;
    }
    if (latest || reach >= size) return latest ?? isoTime(mtimeMs);
  }
}

function lastTimeIn(lines: Line[]): string | undefined {
  for (const line of lines.toReversed()) {
    const times = parseLine(line).map(({ value }) => isoTime(value?.timestamp));
    const time = times.findLast(Boolean);
    if (time) return time;
  }
  return undefined;
}

export interface Wanted<T> {
  /** Text that such a line always holds; other lines are not parsed. It is fastest when it starts with a capital. */
  marker: string;
  schema: z.ZodType<T>;
}

const latestCheckpointSchema = z.object({ position: positionSchema, offsets: z.record(z.string(), z.number()) });

/**
 * The last record of each wanted kind, wherever it is in the file.
 * A large file comes with a checkpoint. Pass it back to scan only new bytes.
 */
export async function findLatest<T extends Record<string, unknown>>(
  path: string,
  wanted: { [Name in keyof T]: Wanted<T[Name]> },
  checkpoint?: Json,
): Promise<{ latest: Partial<T>; checkpoint?: Json }> {
  const kinds = Object.entries<Wanted<unknown>>(wanted).map(([name, { marker, schema }]) => ({
    name,
    marker: Buffer.from(marker),
    schema,
  }));
  const saved = latestCheckpointSchema.safeParse(checkpoint).data;
  const earlier = saved && stillHolds(path, saved.position) ? saved : undefined;
  const offsets = { ...earlier?.offsets };
  const latest: Record<string, unknown> = {};

  // A checkpoint holds offsets and no text, so the records found earlier are read again.
  for (const { name, schema } of kinds.filter((kind) => kind.name in offsets)) {
    for await (const record of readRecords(path, schema, offsets[name])) {
      latest[name] = record;
      break;
    }
  }

  let end = earlier?.position.offset ?? 0;
  // Several kinds can share a marker, which is then looked for once.
  const markers = [...new Map(kinds.map(({ marker }) => [String(marker), marker])).values()];
  for await (const batch of readableLines(path, end, markers)) {
    for (const line of batch) {
      if (line.state !== 'unfinished') end = line.end;
      for (const { name, marker, schema } of kinds) {
        if (!line.bytes.includes(marker)) continue;
        for (const { value, offset } of parseLine(line)) {
          const record = schema.safeParse(value);
          if (!record.success) continue;
          latest[name] = record.data;
          if (line.state === 'whole') offsets[name] = offset;
        }
      }
    }
  }
  // To check that a small file has only grown takes as long as to scan it again.
  const position = end > FULLY_CHECKED_BYTES ? positionAt(path, end) : undefined;
  return { latest: latest as Partial<T>, checkpoint: position && { position, offsets } };
}

/** A damaged archive is described from what can be read of it; reading its events reports the damage. */
export async function* readableLines(path: string, from: number, markers?: Buffer[]): AsyncGenerator<Line[]> {
  try {
    yield* linesIn(path, { from, markers });
  } catch (error) {
    if (!(error instanceof DecodingError)) throw error;
  }
}
