import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { type Activity, type ActivityInput, ConferError, type Health } from '@confer/protocol';
import { openDirectory, type WorkflowContext } from '../context.js';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import { readOverview } from '../state/overview.js';
import { loadTree } from '../state/streams.js';
import { type FoundWorkflow, workflowsWithPrefix } from '../views/find.js';
import { describeHealth } from '../views/status.js';

const RECENT_MS = 24 * 60 * 60 * 1000;
const DEFAULT_WAIT_SECONDS = 60;
const RECHECK_MS = 500;
/** Being queued, starting and ending each raise the version. */
const STEPS_OF_A_TURN = 3;

/** What the launched sessions are doing. With `after`, it first waits for that to change. */
export async function activity(
  context: WorkflowContext,
  { as, of, after, timeout = DEFAULT_WAIT_SECONDS }: ActivityInput,
): Promise<Activity> {
  const caller = await identify(context, as);
  const scope = of === undefined ? undefined : await findScope(context, of);
  const deadline = performance.now() + timeout * 1000;
  for (;;) {
    const head = await context.store.journal.head();
    const snapshot = await takeSnapshot(context, caller.id, scope);
    if (after === undefined || snapshot.version !== after || performance.now() >= deadline) return snapshot;
    await context.store.journal.wait(
      undefined,
      head,
      Math.min(RECHECK_MS, deadline - performance.now()),
      context.signal,
    );
  }
}

/** A session, or a workflow's members, with all below them. */
interface Scope {
  title: string;
  sessionIds: string[];
}

async function findScope(context: WorkflowContext, reference: string): Promise<Scope> {
  const [found, other] = await workflowsWithPrefix(context, reference);
  if (other)
    throw new ConferError('ambiguous', `several workflows start with ${reference}`, { hint: 'give more of the id' });
  if (found)
    return {
      title: shorten(oneLine(maskSecrets(found.run.prompt)), 60),
      sessionIds: listMembers(found),
    };
  const { name, sessionId } = await (await openDirectory(context)).find(reference);
  return { title: name, sessionIds: [sessionId] };
}

function listMembers({ tree, run }: FoundWorkflow): string[] {
  const runIds = tree.withTasks(run).map(({ id }) => id);
  return [...tree.sessions.values()].filter(({ member }) => runIds.includes(member?.runId ?? '')).map(({ id }) => id);
}

async function takeSnapshot(context: WorkflowContext, callerId: string, scope: Scope | undefined): Promise<Activity> {
  const inScope = new Set(scope?.sessionIds);
  const isOld = (at: number): boolean => context.now().getTime() - at > RECENT_MS;
  const snapshot: Activity = { version: 0, title: scope?.title ?? null, sessions: [], older: 0 };
  for (const [treeId, { sessions, isUnsettled, activeAt, turns }] of await readOverview(context)) {
    // Parents come before their children, so one pass finds all that are below the scope's session.
    for (const { id, parentId } of sessions) if (parentId && inScope.has(parentId)) inScope.add(id);
    if (!sessions.some(({ id }) => !scope || inScope.has(id))) continue;
    if (!scope && !isUnsettled && isOld(activeAt)) {
      snapshot.older += sessions.length;
      snapshot.version += turns * STEPS_OF_A_TURN;
      continue;
    }
    const tree = await loadTree(context, treeId);
    const supervised = await isSupervised(context, tree);
    for (const session of tree.sessions.values()) {
      if (scope && !inScope.has(session.id)) continue;
      const { sessionId, kind, state, error } = describeHealth(tree, session, supervised);
      snapshot.version += countSteps(session.turns, state);
      if (!scope && !tree.isBusy && isOld(Date.parse(session.updatedAt))) {
        snapshot.older++;
        continue;
      }
      snapshot.sessions.push({
        sessionId,
        name: session.name,
        kind,
        state,
        updatedAt: Math.floor(Date.parse(session.updatedAt) / 1000),
        error,
        isCaller: sessionId === callerId,
      });
    }
  }
  snapshot.sessions.sort((a, b) => a.sessionId.localeCompare(b.sessionId));
  return snapshot;
}

/** `turns` counts a running turn, which has yet to end, and not a queued one, which has taken its first step. */
function countSteps(turns: number, state: Health['state']): number {
  const steps = turns * STEPS_OF_A_TURN;
  if (state === 'working') return steps - 1;
  return state === 'queued' ? steps + 1 : steps;
}
