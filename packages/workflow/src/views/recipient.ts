import { failedWith } from '@confer/host';
import { ConferError, type Session } from '@confer/protocol';
import { openDirectory, type WorkflowContext } from '../context.js';
import type { MemberRole } from '../rules/run.js';
import { holderOf, isOpen } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { ROLE_KEYS, USER } from '../state/entries.js';
import { findWorkflow } from './find.js';

/** Who is meant by `user`, by a role in the caller's one open workflow, or by a session's id or whole name. */
export async function findRecipient(
  context: WorkflowContext,
  caller: Caller,
  reference: string,
): Promise<{ to: string; target?: Session }> {
  if (reference === USER) return { to: USER };
  const directory = await openDirectory(context);
  const role = reference.trim().toLowerCase();
  const findByName = async (): Promise<Session> => directory.find(reference, { exact: true });
  if (role !== 'owner' && !Object.hasOwn(ROLE_KEYS, role)) {
    const target = await findByName();
    return { to: target.sessionId, target };
  }

  const named = await findByName().catch(() => undefined);
  const to = await findHolder(context, caller, role as MemberRole | 'owner').catch((error: unknown) => {
    if (named && failedWith(error, 'not_found')) return named.sessionId;
    throw error;
  });
  if (named && named.sessionId !== to) {
    throw new ConferError('ambiguous', `"${reference}" is a role in your workflow, and also a session's name`, {
      hint: `for the role: vtell ${to} …; for the session: vtell ${named.ref} …`,
    });
  }
  return { to, target: to === USER ? undefined : await directory.byId(to) };
}

async function findHolder(context: WorkflowContext, caller: Caller, role: MemberRole | 'owner'): Promise<string> {
  const { tree, run } = await findWorkflow(context, caller, undefined);
  if (role === 'owner') return tree.overallOf(run).ownerId;
  const tasks = role === 'executor' ? tree.tasksOf(run).filter((task) => isOpen(task) && task.executorId) : [];
  if (tasks.length > 1) {
    throw new ConferError('ambiguous', 'the workflow has several executors', {
      hint: 'name one by its id',
      candidates: tasks.map(({ executorId, task, config, updatedAt }) => ({
        sessionId: executorId ?? '',
        ref: executorId ?? '',
        name: task?.name ?? '',
        kind: config.exec.agent,
        cwd: null,
        updatedAt,
      })),
    });
  }
  const holder = holderOf(tasks[0] ?? run, role);
  if (holder) return holder;
  throw new ConferError('not_found', `the workflow has no ${role} at present`, { hint: `vflow status ${run.id}` });
}
