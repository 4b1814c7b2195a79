import { existsSync, statSync } from 'node:fs';
import {
  type Description,
  firstPrompt,
  isoTime,
  type LogFormat,
  maybeFlag,
  maybeText,
  type ReadEvent,
  type ReadOptions,
  readJsonFile,
  readLog,
} from '@confer/adapter-kit';
import * as z from 'zod';
import type { KimiSource } from './list.js';
import { format, type WireRecord } from './wire.js';

const SUBAGENT = 'sub-agent';

const stateSchema = z.object({
  cwd: maybeText,
  workDir: maybeText,
  title: maybeText,
  titleKind: maybeText,
  isCustomTitle: maybeFlag,
  archived: maybeFlag,
  forkedFrom: maybeText,
  createdAt: z.unknown().optional(),
  updatedAt: z.unknown().optional(),
});

/** Marks the place where each sub-agent began. */
const withSubagentMarks: LogFormat<WireRecord, null> = {
  ...format,
  decode: (record, state, place) =>
    record.type === 'subagent.spawned'
      ? [{ type: 'tool_result', name: SUBAGENT, callId: record.subagentId, text: '' }]
      : format.decode(record, state, place),
};

export async function describe({ path, stateFile }: KimiSource): Promise<Description | undefined> {
  if (!existsSync(path)) return undefined;
  const state = readJsonFile(stateFile, stateSchema);
  return {
    facts: {
      bytes: statSync(path).size,
      cwd: state?.cwd ?? state?.workDir,
      name: state?.isCustomTitle ? state.title : undefined,
      // Any other title is the first prompt, cut where a secret may no longer be recognised.
      title: state?.titleKind === 'generated' ? state.title : undefined,
      firstPrompt: await firstPrompt(path, format),
      createdAt: isoTime(state?.createdAt),
      updatedAt: isoTime(state?.updatedAt),
      archived: state?.archived,
      parent: state?.forkedFrom ? { id: state.forkedFrom, relation: 'fork' } : undefined,
    },
  };
}

/** A sub-agent has no id outside its session, so what it did is tool output there, and what it used counts there. */
export async function* events({ path, subagents }: KimiSource, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  const unread = new Map(Object.entries(subagents));
  if (unread.size === 0) return yield* readLog(path, format, checkpoint);

  // A checkpoint covers one file only.
  if (checkpoint !== undefined) yield { type: 'restart' };
  for await (const event of readLog(path, withSubagentMarks)) {
    if (event.type === 'tool_result' && event.name === SUBAGENT) {
      const log = unread.get(event.callId ?? '');
      unread.delete(event.callId ?? '');
      if (log) yield* subagentEvents(log);
    } else if (event.type !== 'checkpoint') yield event;
  }
  // The rest were started by other sub-agents, or in turns that were undone.
  for (const log of unread.values()) yield* subagentEvents(log);
}

async function* subagentEvents(log: string): AsyncIterable<ReadEvent> {
  for await (const event of readLog(log, format)) {
    if ('text' in event) {
      const { text, timestamp, location } = event;
      if (event.type !== 'reasoning') yield { type: 'tool_result', name: SUBAGENT, text, timestamp, location };
    } else if (['usage', 'skipped', 'unknown', 'gap'].includes(event.type)) yield event;
  }
}
