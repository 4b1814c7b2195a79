// What an agent's output says of its turn: which session it is, what it replied, and whether it failed.
import { type Observation, parseObject, type RunCapability } from '@confer/adapter-kit';
import { shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { TurnEnd } from '../state/entries.js';
import type { Line } from './lines.js';
import { ERROR_CHARACTERS, type Exit, MASKING_MARGIN, summarizeError } from './process.js';

const REPLY_CHARACTERS = 65_536;

export class TurnOutput {
  /** The agent has said something that is no error, so its launch has worked. */
  isResponding = false;
  /** The latest thing that a permission stopped. */
  denied: string | undefined;
  isToolDenied: boolean | undefined;
  #reply = '';
  #error: string | null = null;
  /** The lines that are no JSON, which are all that an agent gives when it fails before it starts. */
  #plainText = '';
  #isEndUnread = false;

  constructor(
    readonly kind: string,
    readonly capability: RunCapability,
    /** The agent's own id for the session. */
    public nativeId: string | undefined,
  ) {}

  async read({ text, isCut }: Line): Promise<void> {
    const record = parseObject(text);
    if (record) {
      this.#isEndUnread = false;
      this.#note((await this.capability.observe(record)) ?? {});
      return;
    }
    // How a turn ended is in its last record, so one that cannot be read is never taken for success.
    if (isCut) this.#isEndUnread = text.startsWith('{');
    this.#plainText = `${this.#plainText}${text}\n`.slice(-REPLY_CHARACTERS - MASKING_MARGIN);
  }

  #note({ nativeId, reply, more, error, denied, isToolDenied }: Observation): void {
    this.nativeId = nativeId ?? this.nativeId;
    // Null takes back an earlier error.
    if (error !== undefined) this.#error = error;
    if (denied !== undefined && denied !== this.denied) {
      this.denied = denied;
      this.isToolDenied = isToolDenied;
    }
    if (reply === undefined && more === undefined) return;
    this.#reply = shorten((reply ?? this.#reply) + (more ?? ''), REPLY_CHARACTERS + MASKING_MARGIN);
    if (!this.#error) this.isResponding = true;
  }

  /** How the turn ended, once the program has. */
  conclude({ code, signal, stderr }: Exit): TurnEnd {
    const { kind } = this;
    if (signal) return { outcome: 'crashed', error: `${kind} was killed by ${signal}` };
    if (this.#isEndUnread) return { outcome: 'failed', error: `the last record of ${kind} is too long to read` };

    const plainText = maskSecrets(this.#plainText).slice(-REPLY_CHARACTERS);
    if (code !== 0 || this.#error) {
      // An agent's own error has its point at the start, and raw output at the end.
      const said = this.#error ? shorten(maskSecrets(this.#error), ERROR_CHARACTERS) : `${plainText}\n${stderr}`;
      return { outcome: 'failed', error: summarizeError(said) || `${kind} exited with ${code}` };
    }
    const reply = this.#reply ? shorten(maskSecrets(this.#reply), REPLY_CHARACTERS) : plainText;
    return { outcome: 'done', reply: reply.trim() };
  }
}
