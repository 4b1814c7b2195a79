import {
  type AboutSession,
  ConferError,
  type Health,
  type SelfOutput,
  type Session,
  type SessionDetails,
  type WorkflowList,
} from '@confer/protocol';
import { type Context, type Directory, directoryElsewhere, openDirectory } from '@confer/sessions';
import { identify } from './caller.js';
import { USER } from './entries.js';
import { allWorkflows, type Found } from './find.js';
import { hasGrant, readGrant } from './grant.js';
import { isOpen } from './rules.js';
import { statusOf } from './status.js';
import { loadTree, treeIdOf } from './streams.js';
import { isSupervised } from './supervisor/lease.js';

const MASK = '[redacted]';

interface View {
  context: Context;
  directory: Directory;
  workflows: Found[];
}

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

function isIn({ ownerId, plannerId, executorId, reviewerId }: Found['run'], id: string): boolean {
  return [ownerId, plannerId, executorId, reviewerId].includes(id);
}

/** `readsSettings` costs a read of the whole transcript. */
async function detailsOf(
  { context, directory, workflows }: View,
  session: Session,
  readsSettings: boolean,
): Promise<SessionDetails> {
  const { sessionId: id, ref, name, kind, cwd, archived, parentSessionId, relation } = session;
  const { machine, owner, origin, remote } = session;
  const treeId = remote ? undefined : await treeIdOf(context, 'session', id);
  const tree = treeId ? await loadTree(context, treeId) : undefined;
  const launched = tree?.sessions.get(id);
  const worktree = tree?.worktrees.get(launched?.workspace ?? '');
  const setup = worktree && treeId && hasGrant(context, treeId) ? readGrant(context, treeId).setup : undefined;
  const { model, effort, permissionMode } = readsSettings ? await directory.settingsOf(id) : {};
  const { program, env, nativeId } = launched?.launch ?? {};
  const masked = {
    envJson: env ? JSON.stringify(Object.fromEntries(env.map((variable) => [variable, MASK]))) : null,
    initCmd: setup ? MASK : null,
    agentArgs: program ? MASK : null,
  };
  const createdAt = directory.createdAt(id);
  return {
    ...{ id, sessionId: id, ref, name, kind, cwd, archived, parentSessionId, relation, ...masked },
    ...(machine !== undefined && { machine, owner, origin, remote }),
    engine: launched ? 'chat' : 'tui',
    agentSessionId: launched ? (nativeId ?? null) : id,
    agentPath: program ?? null,
    worktreePath: worktree?.path ?? null,
    worktreeBaseRef: worktree ? (worktree.baseRef ?? worktree.baseCommit) : null,
    permissionMode: launched?.access ?? permissionMode ?? null,
    createdAt: createdAt ? Math.floor(Date.parse(createdAt) / 1000) : null,
    modelSettings: model || effort ? { model: model ?? null, effort: effort ?? null } : null,
    launchModelSettings: { model: launched?.model ?? null, effort: launched?.effort ?? null },
    workflowIds: workflows.flatMap(({ run }) => (isIn(run, id) ? run.id : [])),
    redactedFields: Object.entries(masked).flatMap(([field, value]) => (value ? field : [])),
    // What only VelaTerm's own window knows.
    ...{
      projectId: null,
      groupId: null,
      legacyAgentSessionId: null,
      shell: null,
      agentPresetId: null,
      hotkey: null,
      mark: null,
    },
    ...{
      collaborationMode: null,
      browserUrl: null,
      archivedAt: null,
      autoContinue: null,
      sortOrder: 0,
      collapsed: false,
      forkPending: false,
    },
    codexSettings: { serviceTier: null, personality: null },
    claudeSettings: { chrome: null },
  };
}
