import { setTimeout } from 'node:timers/promises';
import { agentEnvironment, messageOf } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { commitWorktree, locateWorktree, prepareWorktree } from '../git/worktrees.js';
import { type Grant, readGrant, treeFile } from '../state/grant.js';
import { newId, sha256 } from '../state/ids.js';
import { takeLease } from '../state/lease.js';
import { loadTree, streamName, transact } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import { endTurn } from './after-turn.js';
import { GRACE_SECONDS, runWatched } from './process.js';
import { runTurn, summarizeError, type TurnEnd } from './turn.js';

const RETRY_DELAYS_MS = [0, 1000, 4000, 15_000];
const RECHECK_MS = 200;

/** Runs a tree's agents, outside their sandboxes, until nothing is owed. Does nothing where another already does. */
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

class Supervisor {
  readonly #turns = new Map<string, { stop: AbortController; over: Promise<void> }>();
  /** Git commands take turns, since worktrees share their repository's locks. */
  #git: Promise<unknown> = Promise.resolve();
  #failure: unknown;

  constructor(
    readonly context: WorkflowContext,
    readonly treeId: string,
  ) {}

  async run(): Promise<void> {
    const { context, treeId } = this;
    try {
      await this.#recover();
      for (let tree = await loadTree(context, treeId); tree.isBusy || this.#turns.size > 0; ) {
        if (this.#failure) throw this.#failure;
        for (const session of tree.sessions.values()) this.#schedule(tree, session);
        if (await context.store.journal.wait(streamName(treeId), tree.seq, RECHECK_MS))
          tree = await loadTree(context, treeId);
      }
    } finally {
      for (const { stop } of this.#turns.values()) stop.abort({ outcome: 'lost' });
      await Promise.all([...this.#turns.values()].map(({ over }) => over));
    }
  }

  /** Turns that are on record as running were a dead supervisor's. Their watchdogs get the time to end them. */
  async #recover(): Promise<void> {
    const tree = await loadTree(this.context, this.treeId);
    const orphans = [...tree.sessions.values()].filter(({ running }) => running);
    if (orphans.length > 0) await setTimeout(GRACE_SECONDS * 1000 + 200);
    for (const session of orphans) await this.#end(session, { outcome: 'lost' });
  }

  #schedule(tree: Tree, session: Member): void {
    const queued = tree.queuedFor(session.id);
    const turn = this.#turns.get(session.id);
    if (turn && session.running && (queued.some(({ steer }) => steer) || wasStopped(tree, session)))
      turn.stop.abort({ outcome: 'interrupted' });
    if (turn || queued.length === 0) return;
    const stop = new AbortController();
    const over = this.#takeTurn(session, stop)
      .catch((error: unknown) => (this.#failure ??= error))
      .then(() => void this.#turns.delete(session.id));
    this.#turns.set(session.id, { stop, over });
  }

  async #takeTurn({ id, retries }: Member, stop: AbortController): Promise<void> {
    if (retries > 0) await setTimeout(RETRY_DELAYS_MS[retries]);
    const proof = newId();
    const { tree, result: session } = await transact(this.context, this.treeId, (draft) => {
      const messageIds = draft.queuedFor(id).map((message) => message.id);
      if (messageIds.length > 0) draft.add('turn', { sessionId: id, messageIds, proof: sha256(proof) });
      return messageIds.length > 0 ? draft.sessions.get(id) : undefined;
    });
    if (!session) return;

    let clock: NodeJS.Timeout | undefined;
    let ending: TurnEnd;
    try {
      const grant = readGrant(this.context, this.treeId);
      checkLimits(tree, session, grant);
      // Seconds are counted as they pass, so that neither sleep nor a changed clock uses them up.
      let left = grant.limits.turnTimeout;
      const late = { outcome: 'timeout', error: `its turn passed the time limit of ${left} s (--turn-timeout)` };
      clock = setInterval(() => --left <= 0 && stop.abort(late), 1000);
      await this.#prepare(tree, session, grant, stop.signal);
      ending = await runTurn(this.context, { tree, session, grant, proof, signal: stop.signal });
    } catch (error) {
      ending = { outcome: 'failed', error: summarizeError(messageOf(error), 600) };
    } finally {
      clearInterval(clock);
    }
    await this.#end(session, stop.signal.aborted ? stop.signal.reason : ending);
  }

  async #prepare(tree: Tree, session: Member, grant: Grant, signal: AbortSignal): Promise<void> {
    const { context } = this;
    // Whoever gets a report finds the work committed, although the executor's turn may not be over.
    for (const message of tree.findMessages(session.turn)) {
      const sender = message.action === 'report' ? tree.sessions.get(message.origin.sessionId) : undefined;
      if (sender) await this.#commit(sender);
    }
    const { workspace: id, startsFrom = [] } = session;
    if (!id) return;
    const { path, branch } = locateWorktree(grant, id);
    const setUp = async (cwd: string): Promise<void> => {
      if (!grant.setup) return;
      const env = agentEnvironment(context.adapters, context.host);
      const { code, stderr } = await runWatched(['/bin/sh', '-c', `exec 1>&2; ${grant.setup}`], {
        cwd,
        env,
        input: '',
        signal,
        onLine: async () => {},
      });
      if (code !== 0) throw new Error(`the setup command failed in ${cwd}: ${stderr}`);
    };
    await this.#withGitLock(() =>
      prepareWorktree(context, grant, id, startsFrom, treeFile(context, tree.id, `.${id}.ready`), setUp),
    );
    const { baseRef = null, baseCommit = '' } = grant.repository ?? {};
    if (!tree.worktrees.has(id))
      await transact(context, tree.id, (draft) => draft.add('worktree', { id, path, branch, baseRef, baseCommit }));
  }

  async #end(session: Member, ending: TurnEnd): Promise<void> {
    const uncommitted = await this.#commit(session).then(
      () => undefined,
      (error: unknown): TurnEnd => ({
        outcome: 'failed',
        error: `its work is in its worktree, but could not be committed: ${summarizeError(messageOf(error), 400)}`,
      }),
    );
    await transact(this.context, this.treeId, (draft) =>
      endTurn(draft, session.id, (ending.outcome === 'done' && uncommitted) || ending),
    );
  }

  async #commit({ workspace, access, name }: Member): Promise<void> {
    if (!workspace || access !== 'edit') return;
    const { context, treeId } = this;
    await this.#withGitLock(() => commitWorktree(context, readGrant(context, treeId), workspace, `Work of ${name}`));
  }

  #withGitLock<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#git.then(work);
    this.#git = result.catch(() => {});
    return result;
  }
}

/** A stop ends the turns that its workflow began. A task's stop ends only its executor's. */
function wasStopped(tree: Tree, { member, turn }: Member): boolean {
  const run = tree.runs.get(member?.runId ?? '');
  const stoppedAt = run?.history.find(({ action }) => action === 'stop')?.at;
  return (
    stoppedAt !== undefined &&
    turn.some((id) => tree.messages.get(id)?.origin.runId || (tree.messages.get(id)?.queuedAt ?? '') < stoppedAt)
  );
}

/** Commands check these too, but only this check cannot be got round by writing the journal. */
function checkLimits(tree: Tree, session: Member, { limits }: Grant): void {
  const line = new Set([session]);
  for (const { parentId } of line) line.add(tree.sessions.get(parentId) ?? session);
  const depth = [...line].filter(({ member }) => !member || member.role === 'planner').length;
  const siblings = [...tree.sessions.values()].filter(
    ({ parentId, member }) => parentId === session.parentId && member?.role === session.member?.role,
  );
  if (depth > limits.maxDepth) throw new Error(`it is more than ${limits.maxDepth} spawns deep (--max-depth)`);
  if (siblings.indexOf(session) >= limits.maxChildren)
    throw new Error(`its parent has more than ${limits.maxChildren} children (--max-children)`);
  if (session.turns > limits.maxTurns) throw new Error(`it has used all of its ${limits.maxTurns} turns (--max-turns)`);
}
