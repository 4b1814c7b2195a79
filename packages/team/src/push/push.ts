import { existsSync } from 'node:fs';
import { absolutePath, count, within } from '@confer/host';
import { ConferError, type PushInput, type PushOutput } from '@confer/protocol';
import { type Context, outgoingSessions } from '@confer/sessions';
import { Client } from '../client.js';
import { saveProjects, selfOf } from '../sharing.js';
import { loadLeftBehind, loadPushed, type Pushed, takeStamp } from './copied-home.js';
import { excludedFolders, excludedOnServer } from './excluded.js';
import { identityOf, type Known, unwanted, withdraw } from './manifest.js';
import { Pace } from './pace.js';
import { Round, type RoundOptions } from './round.js';

const COPIED_HOME =
  'a copy of this home pushes from another machine, so this one now counts as a machine of its own, and sends its sessions anew';

/** The directories that a command line names. */
interface Choice {
  named: string[];
  unshared: string[];
}

/** Sends the masked conversations of the chosen projects, and takes back those that were forgotten. */
export async function push(context: Context, input: PushInput): Promise<PushOutput> {
  const client = new Client(context, 'writing');
  const named = (input.projects ?? []).map((folder) => absolutePath(context, folder));
  const unshared = (input.unshare ?? []).map((folder) => absolutePath(context, folder));
  const { folders } = selfOf(context, client.url);
  if (folders.length + named.length + unshared.length === 0) {
    const hint = 'choose a directory with `confer push --project <dir>`; add --dry-run to see what that would send';
    throw new ConferError('validation_error', `nothing was sent: no project is shared with ${client.url}`, { hint });
  }
  await checkChoice(context, named, unshared, folders);

  const pusher = new Pusher(context, client, { named, unshared }, Boolean(input.dryRun));
  if (!input.watch || input.dryRun) return pusher.round();
  const pace = new Pace();
  return watch(context, pace, pusher).finally(() => pace.close());
}

/** One round of pushing or, for a watch, many. */
class Pusher {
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
    this.pushed = undefined;

    const projects = this.#chooseProjects();
    const { sessions: chosen, isForgotten, changingFolders, warnings } = await outgoingSessions(context, projects);
    pace?.watch(await changingFolders());
    let withdrawn = 0;
    for (const pushed of [loaded, ...leftBehind]) {
      const doomed = unwanted(pushed.known, isForgotten, this.choice.unshared);
      await this.#takeBack(pushed, doomed);
      withdrawn += doomed.length;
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

async function checkChoice(
  context: Context,
  named: string[],
  unshared: string[],
  saved: readonly string[],
): Promise<void> {
  const isExcluded = within(excludedFolders(context));
  for (const folder of unshared) {
    // Nothing from there would be pushed again.
    if (isExcluded(folder)) continue;
    const wider = [...saved, ...named].find((shared) => !within([folder])(shared) && within([shared])(folder));
    if (wider)
      throw new ConferError('validation_error', `${folder} is shared as a part of ${wider}`, {
        hint: 'unshare that, or first add this one to the setting exclude',
      });
  }
  const missing = named.filter((folder) => !existsSync(folder));
  const { sessions = [] } = missing.length > 0 ? await outgoingSessions(context, missing) : {};
  const mistyped = missing.find((folder) => !sessions.some(({ facts }) => within([folder])(facts.cwd)));
  if (mistyped)
    throw new ConferError('not_found', `${mistyped} does not exist, and has no sessions`, {
      hint: '`confer storage` lists the projects',
    });
}

/** A server that is away is waited for. Any other failure ends the watch. */
async function watch(context: Context, pace: Pace, pusher: Pusher): Promise<never> {
  const tell = (stage: string): void => context.onProgress?.({ stage, milestone: true });
  let told = new Set<string>();
  for (let isRepeat = false; ; isRepeat = true) {
    const started = performance.now();
    let notes: string[];
    try {
      const { pushed, withdrawn, warnings, projects } = await pusher.round(pace);
      if (!isRepeat) tell(`watching ${projects.join(', ')}`);
      if (pushed.length + withdrawn > 0)
        tell(`pushed ${count(pushed.length, 'session')}${withdrawn > 0 ? `, took back ${withdrawn}` : ''}`);
      notes = warnings;
    } catch (error) {
      if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
      notes = [`${error.message}; trying again`];
    }
    for (const note of notes) if (!told.has(note)) tell(`note: ${note}`);
    told = new Set(notes);
    await pace.wait(performance.now() - started, pusher.pushed === undefined, context.signal);
  }
}
