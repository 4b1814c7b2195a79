import type { ReadEvent } from '@confer/protocol';

type Rewind = Extract<ReadEvent, { type: 'rewind' }>;

/** Finds where a log shows that turns were taken back: at records off the active branch, and between its parts. */
export class Rewinds {
  #abandoned: Rewind | undefined;
  #path: string | undefined;
  readonly #leftOutFrom: ReadonlyMap<string, string | undefined>;

  /** `leftOutFrom` has the parts that go on past the session's share of them, each with the time at which they do. */
  constructor(leftOutFrom: ReadonlyMap<string, string | undefined>) {
    this.#leftOutFrom = leftOutFrom;
  }

  /** Call it for each record that is off the active branch. */
  passOver(timestamp: string | undefined): void {
    this.#abandoned ??= { type: 'rewind', from: timestamp, until: timestamp };
    if (timestamp === undefined) return;
    const { from = timestamp, until = timestamp } = this.#abandoned;
    this.#abandoned.from = timestamp < from ? timestamp : from;
    this.#abandoned.until = timestamp > until ? timestamp : until;
  }

  /** The rewinds that lie just before a record of the active branch. */
  before(path: string, timestamp: string | undefined): Rewind[] {
    const rewinds = this.atEnd();
    // A later part takes the place of whatever the one before it went on to say. One that stops short may have been cut.
    const earlier = this.#path;
    if (earlier !== undefined && earlier !== path && this.#leftOutFrom.has(earlier)) {
      rewinds.push({ type: 'rewind', from: this.#leftOutFrom.get(earlier), until: timestamp });
    }
    this.#path = path;
    return rewinds;
  }

  /** The rewinds since the last record of the active branch. */
  atEnd(): Rewind[] {
    const abandoned = this.#abandoned;
    this.#abandoned = undefined;
    return abandoned ? [abandoned] : [];
  }
}
