import { count, within } from '@confer/host';
import type { PushOutput } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import type { Client } from '../client.js';
import { saveProjects, selfOf } from '../sharing.js';
import { loadLeftBehind, loadPushed, type Pushed, takeStamp } from './copied-home.js';
import { excludedOnServer } from './excluded.js';
import { identityOf, type Known, unwanted, withdraw } from './manifest.js';
import type { Pace } from './pace.js';
import { Round, type RoundOptions } from './round.js';

const COPIED_HOME =
  'a copy of this home pushes from another machine, so this one now counts as a machine of its own, and sends its sessions anew';

/** The directories that a command line names. */
interface Choice {
  named: string[];
  unshared: string[];
}

/** One round of pushing or, for a watch, many. */
export class Pusher {
  /** What the server has. Undefined when that must be asked before the next round. */
  pushed: Pushed | undefined;
  #isChoiceSaved = false;
  #isRepeat = false;
  readonly #refused: RoundOptions['refused'] = new Map();

  constructor(
    readonly context: Context,
    readonly client: Client,
    readonly choice: Choice,
    readonly dryRun: boolean,
  ) {}

  async round(pace?: Pace): Promise<PushOutput> {
    const { context, client, dryRun } = this;
    const loaded = this.pushed ? { ...this.pushed, hasLeft: false } : await loadPushed(context, client, { dryRun });
    const { origin, known, hasLeft } = loaded;
    const leftBehind = this.pushed ? [] : await loadLeftBehind(context, client);
    // Until this round has gone through, what the server has is not known for sure.
    this.pushed = undefined;

    const projects = this.#chooseProjects();
    const { sessions: chosen, isForgotten, changingFolders, warnings } = await outgoingSessions(context, projects);
    pace?.watch(await changingFolders());
    let withdrawn = 0;
    for (const pushed of [loaded, ...leftBehind]) {
      const toWithdraw = unwanted(pushed.known, isForgotten, this.choice.unshared);
      await this.#takeBack(pushed, toWithdraw);
      withdrawn += toWithdraw.length;
    }

    const self = { ...selfOf(context, client.url), origin };
    const stamp = dryRun ? '' : takeStamp(context);
    const options = { dryRun, isRepeat: this.#isRepeat, stamp, refused: this.#refused };
    const round = new Round(context, client, self, known, options);
    const leaving = chosen.filter(({ mayLeave }) => mayLeave);
    const tally = await round.run(leaving);
    this.#assertSomeAllowed(leaving.length);
    for (const earlier of leftBehind) await this.#takeBack(earlier, superseded(earlier.known, known));
    if (!round.shouldRetry) this.pushed = loaded;
    this.#isRepeat = true;

    const held = chosen.length - leaving.length;
    if (held > 0) warnings.push(`not pushed: ${count(held, 'session')} excluded or unreadable`);
    if (hasLeft) warnings.push(COPIED_HOME);
    warnings.push(...excludedOnServer(context, known), ...tally.warnings);
    return { url: client.url, machine: self.machine, projects, ...tally, withdrawn, warnings };
  }

  /** The saved choice is read each time, so that a watch stops sending what another command has unshared. */
  #chooseProjects(): string[] {
    const { context, client } = this;
    const { named, unshared } = this.choice;
    let shared = [...selfOf(context, client.url).folders];
    if (!this.#isChoiceSaved) {
      shared = [...new Set([...shared, ...named])].filter((folder) => !within(unshared)(folder));
      if (!this.dryRun) saveProjects(context, client.url, shared);
      this.#isChoiceSaved = true;
    }
    const namesAny = named.length + unshared.length > 0;
    return namesAny ? named.filter((folder) => shared.includes(folder)) : shared;
  }

  async #takeBack({ origin, known }: Pushed, sessions: Known[]): Promise<void> {
    if (!this.dryRun) await withdraw(this.client, origin, sessions);
    for (const session of sessions) known.delete(identityOf(session));
  }

  /** Where the token is for none of the sessions, the push as a whole is at fault. */
  #assertSomeAllowed(sessions: number): void {
    const forbidden = [...this.#refused.values()].filter(({ error }) => error.code === 'forbidden');
    const [first] = forbidden;
    if (first && forbidden.length === sessions && !this.#isRepeat) throw first.error;
  }
}

/** The earlier sessions of which there is now as much under the present origin. */
function superseded(earlier: Map<string, Known>, present: Map<string, Known>): Known[] {
  return [...earlier.values()].filter((session) => {
    const successor = present.get(identityOf(session));
    return successor !== undefined && !successor.removed && successor.total >= session.total;
  });
}
