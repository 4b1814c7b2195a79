import type { Json, ReadEvent } from '@confer/protocol';
import type * as z from 'zod';
import type { ContentEvent } from '../events.js';
import type { Link } from './branch.js';

/** What `readLog` needs to know of an agent's JSON Lines format. */
export interface LogFormat<R, State extends Json = Json> {
  /** A line that does not fit is counted as corrupt, so keep this loose. */
  record: z.ZodType<R>;
  timestamp(record: R): unknown;
  /**
   * What `link` and `decode` remember between records; they change it in place.
   * It goes into checkpoints, so it holds no transcript text.
   */
  initialState(): State;
  /** Sees every record before any is decoded. */
  link?(record: R, state: State): Link | undefined;
  /** The link of a corrupt or oversized line, from its first 1,024 bytes. */
  salvage?(head: string, state: State): Link | undefined;
  /** Sees the records of the active branch. Events without a time or location get the record's. */
  decode(record: R, state: State, place: Place): ReadEvent[];
  /** Sees every record in order, on the active branch or not, and gives its `usageEvents`. They get the record's time. */
  usage?(record: R, state: State): ReadEvent[];
  /**
   * A prompt without the agent's stock wording, for naming the session. When nothing is left, the next prompt names it.
   * The message itself stays whole.
   */
  topicOf?(prompt: string): string;
  /** The events that `decode` still holds back at the end. While there are any, there is no checkpoint. */
  flush?(state: State): ReadEvent[];
  /** False while later records could change how the earlier ones decode. Until then, there is no checkpoint. */
  isSettled?(state: State): boolean;
}

export type Place = Pick<ContentEvent, 'timestamp' | 'location'>;

/** One of the files that a session is spread over. */
export interface LogPart<R> {
  path: string;
  /** True for the first record that no longer belongs to the session. */
  endsAt?(record: R, offset: number): boolean;
}
