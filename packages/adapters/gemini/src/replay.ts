// A session's file is a log of edits to a list of messages. A compaction is the one edit that is not applied: it writes
// a summary, copies the latest turns under new ids, and removes all earlier messages, which would lose the conversation.
import { countsIn, isoTime, logRecords, type ReadEvent, readDocument, sumOf, usageEvents } from '@confer/adapter-kit';
import { isDocument } from './list.js';
import { documentSchema, type Message, recordSchema, textOf } from './records.js';

export async function replay(path: string): Promise<Session> {
  const session = new Session();
  if (isDocument(path)) {
    const { messages, ...header } = readDocument(path, documentSchema);
    for (const record of [header, ...messages]) session.apply(record);
    return session;
  }
  for await (const { record, offset, skipped } of logRecords(path, recordSchema)) {
    if (skipped) session.reports.push(skipped);
    else session.apply({ ...record, offset });
  }
  return session;
}

export class Session {
  /** In order. */
  readonly messages = new Map<string, Message>();
  /** What could not be used, what was taken back, and what the model calls used. */
  readonly reports: ReadEvent[] = [];
  startTime?: string;
  summary?: string;

  /** For each copy that a compaction made, the id of its original. Later edits name the copy. */
  readonly #originals = new Map<string, string>();
  /** The copies so far, while a compaction is being written. */
  #copies: Message[] | undefined;

  apply(record: Message): void {
    const { id, $set, $patch, $rewindTo } = record;
    this.startTime ??= record.startTime;
    this.summary = $set?.summary ?? record.summary ?? this.summary;
    if (this.#copies && id) this.#copies.push(record);
    else if (this.#copies && $patch?.removeIds.length) this.#endCompaction(this.#copies);
    else if (id) this.#put(this.#idOf(id), record);
    else if ($rewindTo) this.#rewindTo(this.#idOf($rewindTo));
    else if ($patch) this.#patch($patch);
    else if (!$set && !record.sessionId) this.reports.push({ type: 'unknown', recordType: record.type ?? 'untyped' });
  }

  #put(id: string, record: Message): void {
    this.messages.set(id, { ...record, id });
    this.reports.push(...usageOf(id, record));
    const isSnapshot = record.type === 'user' && textOf(record.content).trimStart().startsWith('<state_snapshot>');
    if (isSnapshot) this.#copies = [];
  }

  #endCompaction(copies: Message[]): void {
    const latestFirst = [...this.messages.values()].reverse();
    for (const { id, type, content } of copies) {
      const text = textOf(content);
      const original = latestFirst.find((earlier) => earlier.type === type && textOf(earlier.content) === text);
      if (id && text && original?.id) this.#originals.set(id, original.id);
    }
    this.#copies = undefined;
  }

  #rewindTo(id: string): void {
    const ids = [...this.messages.keys()];
    if (ids.includes(id)) this.#takeBack(ids.slice(ids.indexOf(id)));
  }

  #patch({ updates, removeIds }: NonNullable<Message['$patch']>): void {
    for (const { id, content } of updates) {
      const message = this.messages.get(this.#idOf(id));
      if (message) message.content = content;
    }
    this.#takeBack(removeIds.map((id) => this.#idOf(id)));
  }

  #takeBack(ids: string[]): void {
    for (const id of ids) {
      const time = isoTime(this.messages.get(id)?.timestamp);
      if (time) this.reports.push({ type: 'rewind', from: time, until: time });
      this.messages.delete(id);
    }
  }

  #idOf(id: string): string {
    return this.#originals.get(id) ?? id;
  }
}

/** gemini counts thoughts apart from the output, and the prompts of its built-in tools apart from the input. */
function usageOf(id: string, { timestamp, model, tokens }: Message): ReadEvent[] {
  const count = countsIn(tokens);
  return usageEvents({
    id,
    timestamp: isoTime(timestamp),
    model,
    input: sumOf(count('input'), count('tool')),
    cached: count('cached'),
    output: sumOf(count('output'), count('thoughts')),
    reasoning: count('thoughts'),
  });
}
