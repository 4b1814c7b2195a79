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
import { identify } from './caller.js';
import { detailsOf, isIn, type View } from './details.js';
import { USER } from './entries.js';
import { allWorkflows } from './find.js';
import { isOpen } from './rules.js';
import { statusOf } from './status.js';
import { isSupervised } from './supervisor/lease.js';

/** A session with its ancestors and children. By default, the caller's own. */
export async function describeSelf(context: Context, input: AboutSession): Promise<SelfOutput> {
  const found =
    context.elsewhere && input.session !== undefined ? await directoryElsewhere(context, input.session) : undefined;
  if (found?.directory) return familyOf({ context, directory: found.directory, workflows: [] }, found.session);
  const view = await viewOf(context);
  const session = found?.session ?? (await subjectOf(view, input));
  if (session) return { ...(await familyOf(view, session)), ...(found && { warnings: found.warnings }) };
  throw new ConferError('not_found', 'cannot tell which session this runs in', {
    hint: 'name one: vself <session>',
  });
}

/** The workflows that a session is in, oldest first. For a person who names none: all, open ones first. */
export async function listWorkflows(context: Context, input: AboutSession): Promise<WorkflowList> {
  const view = await viewOf(context);
  const session = await subjectOf(view, input);
  const overall = view.workflows.filter(({ run }) => !run.task);
  const shown = session
    ? overall.filter(({ tree, run }) => [run, ...tree.tasksOf(run)].some((each) => isIn(each, session.sessionId)))
    : overall.toReversed().sort((a, b) => Number(isOpen(b.run)) - Number(isOpen(a.run)));

  const merged = async <H extends Health | null>(health: H): Promise<H> => {
    const member = health && view.directory.byId(health.sessionId);
    return member ? { ...(await detailsOf(view, member, false)), ...health } : health;
  };
  const workflows: WorkflowList['workflows'] = [];
  for (const { tree, run } of shown) {
    const status = statusOf(tree, run, await isSupervised(context, tree));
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
    ...(session ? await familyOf(view, session) : { session: null, parent: null, ancestors: [], children: [] }),
    workflows,
  };
}

async function viewOf(context: Context): Promise<View> {
  return { context, directory: await openDirectory(context), workflows: await allWorkflows(context) };
}

async function subjectOf({ context, directory }: View, { session, as }: AboutSession): Promise<Session | undefined> {
  if (session !== undefined) return directory.find(session);
  const { id } = await identify(context, as);
  return id === USER ? undefined : directory.find(id);
}

async function familyOf(view: View, session: Session): Promise<SelfOutput> {
  const line = new Map([[session.sessionId, session]]);
  for (const { parentSessionId } of line.values()) {
    const parent = view.directory.byId(parentSessionId ?? '');
    if (parent && !line.has(parent.sessionId)) line.set(parent.sessionId, parent);
  }
  const describe = (sessions: Session[]): Promise<SessionDetails[]> =>
    Promise.all(sessions.map((each) => detailsOf(view, each, true)));
  const [own, ...ancestors] = await describe([...line.values()]);
  const children = await describe(view.directory.childrenOf(session.sessionId));
  children.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id));
  return { session: own as SessionDetails, parent: ancestors[0] ?? null, ancestors, children };
}
