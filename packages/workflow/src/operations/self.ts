import {
  type AboutSession,
  ConferError,
  type Health,
  type SelfOutput,
  type Session,
  type SessionDetails,
  type WorkflowList,
} from '@confer/protocol';
import { type Context, directoryElsewhere, openDirectory } from '@confer/sessions';
import { isOpen } from '../rules/rules.js';
import { identify } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { isSupervised } from '../state/lease.js';
import { describeSession, isMember, type SessionsView } from '../views/details.js';
import { allWorkflows } from '../views/find.js';
import { describeWorkflow } from '../views/status.js';

/** A session with its ancestors and children. By default, the caller's own. */
export async function describeSelf(context: Context, input: AboutSession): Promise<SelfOutput> {
  const found =
    context.elsewhere && input.session !== undefined ? await directoryElsewhere(context, input.session) : undefined;
  if (found?.directory) return describeFamily({ context, directory: found.directory, workflows: [] }, found.session);
  const view = await openView(context);
  const session = found?.session ?? (await findSubject(view, input));
  if (session) return { ...(await describeFamily(view, session)), ...(found && { warnings: found.warnings }) };
  throw new ConferError('not_found', 'cannot tell which session this runs in', {
    hint: 'name one: vself <session>',
  });
}

/** The workflows that a session is in, oldest first. For a person who names none: all, open ones first. */
export async function listWorkflows(context: Context, input: AboutSession): Promise<WorkflowList> {
  const view = await openView(context);
  const session = await findSubject(view, input);
  const overall = view.workflows.filter(({ run }) => !run.task);
  const shown = session
    ? overall.filter(({ tree, run }) => [run, ...tree.tasksOf(run)].some((each) => isMember(each, session.sessionId)))
    : overall.toReversed().sort((a, b) => Number(isOpen(b.run)) - Number(isOpen(a.run)));

  const merged = async <H extends Health | null>(health: H): Promise<H> => {
    const member = health && view.directory.byId(health.sessionId);
    return member ? { ...(await describeSession(view, member, false)), ...health } : health;
  };
  const workflows: WorkflowList['workflows'] = [];
  for (const { tree, run } of shown) {
    const status = describeWorkflow(tree, run, await isSupervised(context, tree));
    const tasks = await Promise.all(
      status.tasks.map(async (task) => ({ ...task, executor: await merged(task.executor) })),
    );
    workflows.push({
      ...status,
      planner: await merged(status.planner),
      executor: await merged(status.executor),
      reviewer: await merged(status.reviewer),
      tasks,
    });
  }
  return {
    ...(session ? await describeFamily(view, session) : { session: null, parent: null, ancestors: [], children: [] }),
    workflows,
  };
}

async function openView(context: Context): Promise<SessionsView> {
  return { context, directory: await openDirectory(context), workflows: await allWorkflows(context) };
}

async function findSubject(
  { context, directory }: SessionsView,
  { session, as }: AboutSession,
): Promise<Session | undefined> {
  if (session !== undefined) return directory.find(session);
  const { id } = await identify(context, as);
  return id === USER ? undefined : directory.find(id);
}

async function describeFamily(view: SessionsView, session: Session): Promise<SelfOutput> {
  const line = new Map([[session.sessionId, session]]);
  for (const { parentSessionId } of line.values()) {
    const parent = view.directory.byId(parentSessionId ?? '');
    if (parent && !line.has(parent.sessionId)) line.set(parent.sessionId, parent);
  }
  const describe = (sessions: Session[]): Promise<SessionDetails[]> =>
    Promise.all(sessions.map((each) => describeSession(view, each, true)));
  const [own, ...ancestors] = await describe([...line.values()]);
  const children = await describe(view.directory.childrenOf(session.sessionId));
  children.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id));
  return { session: own as SessionDetails, parent: ancestors[0] ?? null, ancestors, children };
}
