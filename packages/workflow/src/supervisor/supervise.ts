// One supervisor process runs the agents of one tree. It follows the journal: a session with a message waiting gets a
// turn, and reported work gets examined. The two never overlap on the same files. All that it does is recorded first,
// so another supervisor can take over after a crash.
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { UnfitWork } from '../git/commit.js';
import { systemMove } from '../handoffs/moves.js';
import { awaitsExamination } from '../rules/run.js';
import { editorsOfRun, editorsOfSession, runsChangedBy } from '../state/editors.js';
import type { TurnEnd } from '../state/entries.js';
import { readGrant } from '../state/grant.js';
import { newId, sha256 } from '../state/ids.js';
import { takeLease } from '../state/lease.js';
import type { Member } from '../state/member.js';
import { type Draft, loadTree, streamName, transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { endTurn } from './after-turn.js';
import { type Examination, examineRun, examineSession } from './examine.js';
import { findExceededLimit, noteUsageLimit, timeLimitPassed } from './limits.js';
import { abortAfter, GRACE_SECONDS, summarizeError } from './process.js';
import { runTurn } from './turn.js';
import { Workspaces } from './workspaces.js';

const RETRY_DELAYS_MS = [0, 1000, 4000, 15_000];
const RECHECK_MS = 200;
/** While a job runs, its end can be what the next one waits for, and that is not always in the journal. */
const BUSY_RECHECK_MS = 40;

/** Runs a tree's agents and checks, outside their sandboxes, until nothing is owed. Does nothing where another does. */
export async function supervise(context: WorkflowContext, { tree: id }: { tree: string }): Promise<void> {
  // Looked at again after each release: a command that saw the lease still held has started no one.
  while ((await loadTree(context, id)).isBusy) {
    const lease = await takeLease(context, id);
    if (!lease) return;
    try {
      await new Supervisor(context, id).run();
    } finally {
      lease.release();
    }
  }
}

interface Job {
  stop: AbortController;
  over: Promise<void>;
}

/** Work that waits to be examined. */
interface Subject {
  id: string;
  editors: Member[];
  examine(examination: Examination): Promise<void>;
}

class Supervisor {
  readonly #turns = new Map<string, Job>();
  /** One at a time, as two runs of a project's tests seldom get on. */
  #examination: (Job & Subject) | undefined;
  readonly #workspaces: Workspaces;
  #failure: unknown;

  constructor(
    readonly context: WorkflowContext,
    readonly treeId: string,
  ) {
    this.#workspaces = new Workspaces(context, treeId);
  }

  async run(): Promise<void> {
    const { context, treeId } = this;
    try {
      await this.#recover();
      for (let tree = await loadTree(context, treeId); tree.isBusy || this.#jobs().length > 0; ) {
        if (this.#failure) throw this.#failure;
        for (const session of tree.sessions.values()) this.#scheduleTurn(tree, session);
        this.#scheduleExamination(tree);
        const waitMs = this.#jobs().length > 0 ? BUSY_RECHECK_MS : RECHECK_MS;
        if (await context.store.journal.wait(streamName(treeId), tree.seq, waitMs))
          tree = await loadTree(context, treeId);
      }
    } finally {
      for (const { stop } of this.#jobs()) stop.abort({ outcome: 'lost' });
      await Promise.all(this.#jobs().map(({ over }) => over));
    }
  }

  #jobs(): Job[] {
    return [...this.#turns.values(), ...(this.#examination ? [this.#examination] : [])];
  }

  #startJob(work: (stop: AbortController) => Promise<void>, onOver: () => void): Job {
    const stop = new AbortController();
    const over = work(stop)
      .catch((error: unknown) => (this.#failure ??= error))
      .then(onOver);
    return { stop, over };
  }

  /** Turns that are on record as running were a dead supervisor's. Their watchdogs get the time to end them. */
  async #recover(): Promise<void> {
    const tree = await loadTree(this.context, this.treeId);
    const orphans = [...tree.sessions.values()].filter(({ running }) => running);
    if (orphans.length > 0) await setTimeout(GRACE_SECONDS * 1000 + 200);
    for (const session of orphans) await this.#end(tree, session, { outcome: 'lost' });
  }

  #scheduleTurn(tree: Tree, session: Member): void {
    const { id, running, replaces = '', replacedBy } = session;
    const waiting = tree.waitingFor(id);
    const turn = this.#turns.get(id);
    const isUnwanted = replacedBy !== undefined || waiting.some(({ steer }) => steer) || wasStopped(tree, session);
    if (turn && running && isUnwanted) turn.stop.abort({ outcome: 'interrupted' });
    if (turn || waiting.length === 0 || this.#turns.has(replaces)) return;
    if (this.#examination?.editors.some((editor) => editor.id === id || editor.id === replaces)) return;
    const job = this.#startJob(
      (stop) => this.#takeTurn(session, stop),
      () => void this.#turns.delete(id),
    );
    this.#turns.set(id, job);
  }

  #scheduleExamination(tree: Tree): void {
    const subjects = findSubjects(tree);
    const current = this.#examination;
    if (current) {
      if (!subjects.some(({ id }) => id === current.id)) current.stop.abort();
      return;
    }
    const subject = subjects.find(({ editors }) => !editors.some(({ id }) => this.#turns.has(id)));
    if (!subject) return;
    const job = this.#startJob(
      ({ signal }) => subject.examine({ context: this.context, workspaces: this.#workspaces, tree, signal }),
      () => {
        this.#examination = undefined;
      },
    );
    this.#examination = { ...job, ...subject };
  }

  async #takeTurn({ id, retries }: Member, stop: AbortController): Promise<void> {
    if (retries > 0) await setTimeout(RETRY_DELAYS_MS[retries]);
    const proof = newId();
    const { tree, result: session } = await transact(this.context, this.treeId, (draft) => beginTurn(draft, id, proof));
    if (!session) return;
    const ending = await this.#work(tree, session, proof, stop).catch(
      (error: unknown): TurnEnd => ({ outcome: 'failed', error: summarizeError(messageOf(error)) }),
    );
    await this.#end(tree, session, stop.signal.aborted ? stop.signal.reason : ending);
  }

  async #work(tree: Tree, session: Member, proof: string, stop: AbortController): Promise<TurnEnd> {
    const { context } = this;
    const { signal } = stop;
    const grant = readGrant(context, this.treeId);
    const exceeded = findExceededLimit(tree, session, grant);
    if (exceeded) return exceeded;
    const stopClock = abortAfter(grant.limits.turnTimeout, stop, timeLimitPassed(grant.limits.turnTimeout));
    try {
      await this.#saveUnexaminedReports(tree, session);
      if (session.workspace) await this.#workspaces.prepare(session.workspace, session.startsFrom ?? [], signal);
      const conflicts = await this.#workspaces.catchUp(session);
      const ending = await runTurn(context, { tree, session, grant, proof, conflicts, signal });
      return noteUsageLimit(context, tree, session, ending);
    } finally {
      stopClock();
    }
  }

  /** In a workflow without verification, a report is delivered while its executor's turn may not be over. */
  async #saveUnexaminedReports(tree: Tree, session: Member): Promise<void> {
    for (const { action, origin } of tree.findMessages(session.turn)) {
      const sender = tree.sessions.get(origin.sessionId);
      if (action === 'report' && sender && !hasVerification(tree, sender)) await this.#workspaces.saveWork(sender);
    }
  }

  async #end(tree: Tree, session: Member, ending: TurnEnd): Promise<void> {
    const unsaved = await this.#saveWork(tree, session);
    const result: TurnEnd =
      unsaved && ending.outcome === 'done' ? { ...ending, outcome: 'failed', error: unsaved } : ending;
    await transact(this.context, this.treeId, (draft) => endTurn(draft, session.id, result));
  }

  /** Gives the reason where the work could not be committed. */
  async #saveWork(tree: Tree, session: Member): Promise<string | undefined> {
    try {
      await this.#workspaces.saveWork(session);
      return undefined;
    } catch (error) {
      // The examination of its report meets the same, and knows what to do about it.
      if (error instanceof UnfitWork && hasVerification(tree, session)) return undefined;
      return `its work is in its worktree, but could not be committed: ${summarizeError(messageOf(error), 400)}`;
    }
  }
}

function beginTurn(draft: Draft, sessionId: string, proof: string): Member | undefined {
  const session = draft.sessions.get(sessionId);
  if (!session || draft.waitingFor(sessionId).length === 0) return undefined;
  const messageIds = draft.queuedFor(sessionId).map(({ id }) => id);
  draft.add('turn', { sessionId, messageIds, proof: sha256(proof) });
  for (const run of runsChangedBy(draft, session)) systemMove(draft, run, 'recheck', '');
  return session;
}

function findSubjects(tree: Tree): Subject[] {
  const runs = [...tree.runs.values()].filter(awaitsExamination);
  const sessions = [...tree.sessions.values()].filter(({ awaitsCheck }) => awaitsCheck);
  return [
    ...runs.map(
      (run): Subject => ({ id: run.id, editors: editorsOfRun(tree, run), examine: (how) => examineRun(how, run) }),
    ),
    ...sessions.map(
      (session): Subject => ({
        id: session.id,
        editors: editorsOfSession(tree, session),
        examine: (how) => examineSession(how, session),
      }),
    ),
  ];
}

function hasVerification(tree: Tree, { member }: Member): boolean {
  return tree.runs.get(member?.runId ?? '')?.verification !== undefined;
}

/** A stop ends the turns that its workflow began. A task's stop ends only its executor's. */
function wasStopped(tree: Tree, { member, turn }: Member): boolean {
  const run = tree.runs.get(member?.runId ?? '');
  const stoppedAt = run?.history.find(({ action }) => action === 'stop')?.at;
  if (stoppedAt === undefined) return false;
  // A plain message that was sent after the stop is still answered.
  return tree.findMessages(turn).some(({ origin, queuedAt }) => origin.runId || queuedAt < stoppedAt);
}
