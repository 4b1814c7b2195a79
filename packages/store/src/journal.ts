export interface JournalEntry<Data = unknown> {
  type: string;
  /** No two entries of the whole journal have the same key, so a retried append cannot apply twice. */
  key: string;
  data: Data;
}

export interface JournalRecord<Data = unknown> extends JournalEntry<Data> {
  stream: string;
  /** From 1, with no gaps. */
  seq: number;
  at: string;
}

/** Durable and append-only. No status is stored: readers derive it from the records. */
export interface Journal {
  /** All of the entries or none. On `conflict` the stream has moved on: read it and decide again. */
  append(
    stream: string,
    expectedSeq: number,
    entries: readonly JournalEntry[],
    at: Date,
  ): Promise<'appended' | 'conflict' | 'duplicate'>;
  read(stream: string, afterSeq?: number): Promise<JournalRecord[]>;
  /** The records of these types in all streams, oldest first. */
  ofType(types: readonly string[]): Promise<JournalRecord[]>;
  withKey(key: string): Promise<JournalRecord | undefined>;
  /** A stream's last `seq` or, with no stream, a number that rises with every append. */
  head(stream?: string): Promise<number>;
  /** What was appended to any stream since `head()` gave `after`, each with the head that it made. */
  since(after: number, limit: number): Promise<{ head: number; stream: string; type: string }[]>;
  /** Waits, across processes, until `head` is past `after`. False when the time ran out first. */
  wait(stream: string | undefined, after: number, timeoutMs: number, signal?: AbortSignal): Promise<boolean>;
}
