// A later line can take back an earlier one, so a log is read in two passes. The survey only follows the links between
// records, to find the active branch. The second pass decodes the records on it. A checkpoint holds where both
// stopped; if new lines reach back behind it, the read starts again from the top.
import { statSync } from 'node:fs';
import type { Json, ReadEvent } from '@confer/protocol';
import * as z from 'zod';
import { isoTime, placeEvents } from '../events.js';
import { positionAt, positionSchema, stillHolds } from '../files/position.js';
import { Branch, branchEndSchema } from './branch.js';
import type { LogFormat, LogPart, Place } from './format.js';
import { Rewinds } from './rewinds.js';
import { surveyedRecords, surveyLog } from './survey.js';

const checkpointSchema = z.object({
  position: positionSchema,
  branch: branchEndSchema,
  state: z.custom<Json>(),
  /** For each earlier part: its size, or null where it was read as far as the session shares it. */
  earlier: z.array(z.number().nullable()).default([]),
});

/**
 * Reads the active branch of a JSON Lines log in bounded memory, and gives and takes checkpoints.
 * `source` is a path, or several parts of which only the last still grows.
 */
export async function* readLog<R, State extends Json>(
  source: string | readonly LogPart<R>[],
  format: LogFormat<R, State>,
  checkpoint?: Json,
): AsyncGenerator<ReadEvent> {
  const parts = typeof source === 'string' ? [{ path: source }] : source;
  const growing = parts.at(-1);
  if (!growing) return;

  const saved = checkpointSchema.safeParse(checkpoint).data;
  const earlierParts = parts.slice(0, -1);
  const sizes = earlierParts.map(({ path }) => statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  const canResume = saved && stillHolds(growing.path, saved.position) && areUnchanged(saved.earlier, sizes);
  const resumed = canResume ? saved : undefined;
  const state = resumed ? (structuredClone(resumed.state) as State) : format.initialState();
  const branch = new Branch(resumed?.branch);
  const survey = await surveyLog(resumed ? [growing] : parts, resumed?.position.offset ?? 0, format, state, branch);
  if (checkpoint !== undefined && (!resumed || branch.needsRestart)) yield { type: 'restart' };
  if (branch.needsRestart) return yield* readLog(source, format);

  // Taken before the slow part, so that a rewrite meanwhile cannot pass for what was read.
  const position = survey.endsCleanly ? positionAt(growing.path, survey.spans.at(-1)?.to ?? 0) : undefined;
  // What was lost comes first, so that whoever takes the messages knows that they may have holes.
  yield* survey.problems;
  for (const reason of ['corrupt', 'oversized'] as const) {
    for (let left = survey.skipped[reason]; left > 0; left--) yield { type: 'skipped', reason };
  }

  const isActive = branch.activeLines();
  const timeOf = (record: R): string | undefined => isoTime(format.timestamp(record));
  const rewinds = new Rewinds(new Map([...survey.leftOut].map(([path, record]) => [path, timeOf(record)])));
  for await (const batch of surveyedRecords(survey, format)) {
    for (const { record, line, path, offset } of batch) {
      const timestamp = timeOf(record);
      for (const event of placeEvents(format.usage?.(record, state) ?? [], { timestamp })) yield event;
      if (!isActive(line)) {
        rewinds.passOver(timestamp);
        continue;
      }
      for (const rewind of rewinds.before(path, timestamp)) yield rewind;
      const place: Place = { timestamp, location: { path, offset } };
      for (const event of placeEvents(format.decode(record, state, place), place)) yield event;
    }
  }
  const heldBack = format.flush?.(state) ?? [];
  yield* heldBack;
  yield* rewinds.atEnd();

  const end = branch.end();
  const isSettled = heldBack.length === 0 && (format.isSettled?.(state) ?? true);
  if (position && position.offset > 0 && end && isSettled) {
    const earlier = earlierParts.map(({ path }, at) => (survey.leftOut.has(path) ? null : (sizes[at] ?? 0)));
    yield { type: 'checkpoint', value: { position, branch: end, state, earlier: resumed?.earlier ?? earlier } };
  }
}

/** An earlier part that was missing or cut short can come back whole, as from a backup. It must then be read again. */
function areUnchanged(saved: readonly (number | null)[], sizes: readonly number[]): boolean {
  return saved.length === sizes.length && saved.every((size, at) => size === null || size === sizes[at]);
}
