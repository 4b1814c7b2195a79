import {
  type AboutSession,
  ConferError,
  type Health,
  type ListWorkflowsInput,
  type Relative,
  type SelfOutput,
  type SessionDetails,
  type WorkflowList,
  type WorkflowStatus,
} from '@confer/protocol';
import { openDirectory, type WorkflowContext } from '../context.js';
import { identify } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { openFirst, readOverview, type WorkflowOverview, workflowsIn } from '../state/overview.js';
import { BranchViews } from '../views/branches.js';
import { describeSession, type SessionsView } from '../views/details.js';
import { listTrees, type TreeListing } from '../views/listing.js';

/** A session with its ancestors and children. By default, the caller's own. */
export async function describeSelf(context: WorkflowContext, input: AboutSession): Promise<SelfOutput> {
  const sessions = await context.sessionLookup();
  const found = input.session === undefined ? undefined : await sessions.findAnywhere(input.session);
  const workflows = found?.session.remote ? [] : workflowsIn(await readOverview(context));
  const view = await openView(context, workflows);
  if (found) {
    const family = await describeFamily({ ...view, directory: found.directory }, found.session);
    const usage = await sessions.usageOf([input.session ?? ''], { anywhere: true });
    return { ...family, usage, warnings: found.warnings };
  }
  const session = await findSubject(view, input);
  if (session) return { ...(await describeFamily(view, session)), usage: await sessions.usageOf([session.ref]) };
  throw new ConferError('not_found', 'cannot tell which session this runs in', {
    hint: 'name one: vself <session>',
  });
}

/** The workflows that a session is in, oldest first. For a person who names none: all, open ones first. */
export async function listWorkflows(context: WorkflowContext, input: ListWorkflowsInput): Promise<WorkflowList> {
  const all = workflowsIn(await readOverview(context));
  const view = await openView(context, all);
  const session = await findSubject(view, input);
  const overall = all.filter(({ parentId }) => !parentId);
  const ownIds = new Set(view.workflowIds.get(session?.sessionId ?? ''));
  const ownWholes = new Set(all.filter(({ id }) => ownIds.has(id)).map(({ id, parentId }) => parentId ?? id));
  const own = session ? overall.filter(({ id }) => ownWholes.has(id)) : overall;
  const ended = own.filter(({ isOpen }) => !isOpen);
  const tooOld = new Set(ended.slice(0, Math.max(0, ended.length - (input.ended ?? Infinity))));
  const shown = (session ? own : openFirst(own)).filter((workflow) => !tooOld.has(workflow));

  const listings = await listTrees(context, new Set(shown.map(({ treeId }) => treeId)));
  const launchedIds = [...listings.values()].flatMap(({ launches }) => Object.keys(launches));
  const launched = launchedIds.length > 0 ? await view.directory.byIds(launchedIds) : [];
  const known = new Map(launched.map((member) => [member.sessionId, member]));
  const branches = new BranchViews(context, false);
  const workflows: WorkflowList['workflows'] = [];
  for (const { id, treeId } of shown) {
    const listing = listings.get(treeId);
    const status = listing?.statuses.find(({ run }) => run.id === id);
    if (listing && status)
      workflows.push(await withMembersDetails(view, await branches.addTo(treeId, status), listing, known));
  }
  return {
    ...(session ? await describeFamily(view, session) : { session: null, parent: null, ancestors: [], children: [] }),
    workflows,
    omitted: tooOld.size,
  };
}

async function withMembersDetails(
  view: SessionsView,
  status: WorkflowStatus,
  { launches }: TreeListing,
  known: Map<string, Relative>,
): Promise<WorkflowList['workflows'][number]> {
  const merged = async <H extends Health | null>(health: H): Promise<H> => {
    const member = health && (known.get(health.sessionId) ?? (await view.directory.byId(health.sessionId)));
    if (!member) return health;
    return { ...(await describeSession(view, member, { launch: launches[member.sessionId] })), ...health };
  };
  const tasks = status.tasks.map(async (task) => ({ ...task, executor: await merged(task.executor) }));
  return {
    ...status,
    tasks: await Promise.all(tasks),
    planner: await merged(status.planner),
    executor: await merged(status.executor),
    reviewer: await merged(status.reviewer),
  };
}

async function openView(context: WorkflowContext, workflows: WorkflowOverview[]): Promise<SessionsView> {
  const workflowIds = new Map<string, string[]>();
  for (const { id, memberIds } of workflows) {
    for (const memberId of new Set(memberIds)) {
      const ids = workflowIds.get(memberId) ?? [];
      ids.push(id);
      workflowIds.set(memberId, ids);
    }
  }
  return { context, directory: await openDirectory(context), workflowIds };
}

async function findSubject(
  { context, directory }: SessionsView,
  { session, as }: AboutSession,
): Promise<Relative | undefined> {
  if (session !== undefined) return directory.find(session);
  const { id } = await identify(context, as);
  return id === USER ? undefined : directory.find(id);
}

async function describeFamily(view: SessionsView, session: Relative): Promise<SelfOutput> {
  const line = new Map([[session.sessionId, session]]);
  // The loop also visits the parents that it adds, and so climbs until there is none or one comes round again.
  for (const { parentSessionId } of line.values()) {
    const parent = await view.directory.byId(parentSessionId ?? '');
    if (parent && !line.has(parent.sessionId)) line.set(parent.sessionId, parent);
  }
  const describe = (sessions: Relative[]): Promise<SessionDetails[]> =>
    Promise.all(sessions.map((each) => describeSession(view, each, { readsSettings: true })));
  const [own, ...ancestors] = await describe([...line.values()]);
  const children = await describe(await view.directory.childrenOf(session.sessionId));
  children.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id));
  const source = await view.directory.byId(session.continuedFromId ?? '');
  const [continuedFrom = null] = await describe(source ? [source] : []);
  const continuedIn = await describe(await view.directory.continuationsOf(session.sessionId));
  return {
    session: own as SessionDetails,
    parent: ancestors[0] ?? null,
    ancestors,
    children,
    continuedFrom,
    continuedIn,
  };
}
