import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { type Activity, type ActivityInput, ConferError } from '@confer/protocol';
import { type Context, openDirectory } from '@confer/sessions';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import { loadTree, readEntries } from '../state/streams.js';
import { allWorkflows, hasIdPrefix } from '../views/find.js';
import { describeHealth } from '../views/status.js';

const RECENT_MS = 24 * 60 * 60 * 1000;
const DEFAULT_WAIT_SECONDS = 60;
const RECHECK_MS = 500;

/** What the launched sessions are doing. With `after`, it first waits for that to change. */
export async function activity(
  context: Context,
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

/** A session, or a workflow's planner, with all below it. */
interface Scope {
  title: string;
  sessionId: string;
}

async function findScope(context: Context, reference: string): Promise<Scope> {
  const [found, other] = await allWorkflows(context, (id) => hasIdPrefix(id, reference));
  if (other)
    throw new ConferError('ambiguous', `several workflows start with ${reference}`, { hint: 'give more of the id' });
  if (found)
    return {
      title: shorten(oneLine(maskSecrets(found.run.prompt)), 60),
      sessionId: (found.run.task && found.run.executorId) || found.run.plannerId,
    };
  const { name, sessionId } = (await openDirectory(context)).find(reference);
  return { title: name, sessionId };
}

async function takeSnapshot(context: Context, callerId: string, scope: Scope | undefined): Promise<Activity> {
  const inScope = new Set([scope?.sessionId]);
  const launched = (await readEntries(context, 'session')).filter(
    ({ data }) => !scope || ((inScope.has(data.id) || inScope.has(data.parentId)) && inScope.add(data.id)),
  );
  const snapshot: Activity = { version: 0, title: scope?.title ?? null, sessions: [], older: 0 };
  for (const treeId of new Set(launched.map((entry) => entry.treeId))) {
    const tree = await loadTree(context, treeId);
    const supervised = await isSupervised(context, tree);
    for (const session of tree.sessions.values()) {
      if (scope && !inScope.has(session.id)) continue;
      const { sessionId, kind, state, error, running } = describeHealth(tree, session, supervised);
      // Each turn counts for three steps, so that being queued, starting and ending all raise the version.
      snapshot.version += session.turns * 3 + (running ? -1 : 0) + (state === 'queued' ? 1 : 0);
      const updatedMs = Date.parse(session.updatedAt);
      if (!scope && !tree.isBusy && context.now().getTime() - updatedMs > RECENT_MS) snapshot.older++;
      else
        snapshot.sessions.push({
          sessionId,
          name: session.name,
          kind,
          state,
          updatedAt: Math.floor(updatedMs / 1000),
          error,
          isCaller: sessionId === callerId,
        });
    }
  }
  snapshot.sessions.sort((a, b) => a.sessionId.localeCompare(b.sessionId));
  return snapshot;
}
