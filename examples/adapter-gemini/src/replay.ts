import { isoTime, parseLine, type ReadEvent, readLines } from '@confer/adapter-kit';

import { type Message, recordSchema, textOf } from './records.js';

export interface Session {
  /** In order. */
  messages: Map<string, Message>;
  /** What could not be used, and what was taken back. */
  reports: ReadEvent[];
  startTime?: string;
  summary?: string;
}

/** Applies a file's edits in order, except a compaction's, which would lose the early conversation. */
export async function replay(path: string): Promise<Session> {
  const session: Session = { messages: new Map(), reports: [] };
  const { messages, reports } = session;
  /** A compaction writes the latest turns again under new ids, which later edits then use. */
  const originals = new Map<string, string>();
  const idOf = (id: string): string => originals.get(id) ?? id;
  let copies: Message[] | undefined;

  /** Confer drops messages from its kept copy only when it is told that they were taken back. */
  function takeBack(ids: string[]): void {
    for (const id of ids) {
      const time = isoTime(messages.get(id)?.timestamp);
      if (time) reports.push({ type: 'rewind', from: time, until: time });
      messages.delete(id);
    }
  }

  function apply(record: Message): void {
    const { id, $set, $patch, $rewindTo } = record;
    session.startTime ??= record.startTime;
    session.summary = $set?.summary ?? session.summary;
    if (copies && id) copies.push(record);
    else if (copies && $patch?.removeIds.length) {
      const earlier = [...messages.values()].reverse();
      for (const copy of copies) {
        const original = earlier.find(
          ({ type, content }) => type === copy.type && textOf(content) === textOf(copy.content),
        );
        if (copy.id && original?.id && textOf(copy.content)) originals.set(copy.id, original.id);
      }
      copies = undefined;
    } else if (id) {
      messages.set(idOf(id), { ...record, id: idOf(id) });
      if (record.type === 'user' && textOf(record.content).trimStart().startsWith('<state_snapshot>')) copies = [];
    } else if ($rewindTo) {
      const ids = [...messages.keys()];
      const first = ids.indexOf(idOf($rewindTo));
      if (first >= 0) takeBack(ids.slice(first));
    } else if ($patch) {
      for (const update of $patch.updates)
        Object.assign(messages.get(idOf(update.id)) ?? {}, { content: update.content });
      takeBack($patch.removeIds.map(idOf));
    } else if (!$set && !record.sessionId) reports.push({ type: 'unknown', recordType: record.type ?? 'untyped' });
  }

  for await (const lines of readLines(path)) {
    for (const { value, offset, state } of lines.flatMap(parseLine)) {
      const record = recordSchema.safeParse(value).data;
      if (record) apply({ ...record, offset });
      else if (state !== 'unfinished')
        reports.push({ type: 'skipped', reason: state === 'oversized' ? state : 'corrupt' });
    }
  }
  return session;
}
