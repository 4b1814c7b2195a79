import { groupBy } from '@confer/host/pure';
import type { Step, StepState } from '@confer/protocol';
import { markDue, rowOf, timesOf } from './steps.js';

/** The main steps, and how far they have got. */
export class Sequence {
  readonly rows: StepState[];
  cursor = 0;
  /** The exchanges that the step at the cursor has taken. */
  #taken = 0;
  /** The requests whose replies are still to come, by the reply's key, with the message ids that they went under. */
  readonly #asked = new Map<string, string | Set<string>>();
  /** By type, the indexes of the steps to come, with the nearest last. Only a finding needs it. */
  #later: Map<string, number[]> | undefined;

  constructor(
    readonly steps: readonly Step[],
    mockRole: string,
  ) {
    this.rows = steps.map((step, index) => rowOf(step, index, mockRole));
  }

  /** Undefined unless the step at the cursor is the first reply to a request. */
  isAwaitedId(messageId: string): boolean | undefined {
    const step = this.steps[this.cursor];
    const ids = step && this.#taken === 0 && !step.unsolicited ? this.#asked.get(step.key) : undefined;
    if (ids === undefined) return undefined;
    return typeof ids === 'string' ? ids === messageId : ids.has(messageId);
  }

  /** Counts an exchange towards the step at the cursor. */
  advance(messageId?: string): void {
    const step = this.steps[this.cursor] as Step;
    const row = this.rows[this.cursor] as StepState;
    if (step.pair && messageId !== undefined) this.#ask(step.pair, messageId);
    const times = timesOf(step);
    this.#taken++;
    if (times > 1) row.repeat = { done: this.#taken, of: times };
    if (this.#taken < times) return;
    row.status = 'COMPLETE';
    this.#asked.delete(step.key);
    this.cursor++;
    this.#taken = 0;
  }

  /** The step that would be due after one more exchange. */
  following(): StepState | undefined {
    const step = this.steps[this.cursor];
    return step && this.rows[this.#taken + 1 < timesOf(step) ? this.cursor : this.cursor + 1];
  }

  /** The first step of this type at or after the cursor. */
  firstOfType(type: string): StepState | undefined {
    this.#later ??= groupBy([...this.steps.keys()].reverse(), (index) => (this.steps[index] as Step).type);
    const indexes = this.#later.get(type) ?? [];
    while ((indexes.at(-1) ?? Infinity) < this.cursor) indexes.pop();
    const nearest = indexes.at(-1);
    return nearest === undefined ? undefined : this.rows[nearest];
  }

  /** Gives the step at the cursor its status, once the log has ended. */
  finish(isBusy: boolean): void {
    const [step, row] = [this.steps[this.cursor], this.rows[this.cursor]];
    if (!step || !row) return;
    markDue(row, step, isBusy);
    if (timesOf(step) > 1) row.repeat = { done: this.#taken, of: timesOf(step) };
  }

  #ask(reply: string, messageId: string): void {
    const earlier = this.#taken > 0 ? this.#asked.get(reply) : undefined;
    if (typeof earlier === 'object') earlier.add(messageId);
    else this.#asked.set(reply, earlier === undefined ? messageId : new Set([earlier, messageId]));
  }
}
