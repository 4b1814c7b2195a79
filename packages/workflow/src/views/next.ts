import type { Next } from '@confer/protocol';
import { resumeCommand } from '../handoffs/remedies.js';
import { commandFor, nextOf } from '../rules/next.js';
import { isOpen, type Run } from '../rules/run.js';
import type { Tree } from '../state/tree.js';

/** The move that gets a workflow on. The rules know only the workflow itself, and not its tasks or its supervisor. */
export function describeNext(tree: Tree, run: Run, isSupervised: boolean): Next | null {
  if (!isOpen(run)) return null;
  const { id, ownerId } = tree.overallOf(run);
  const forOwner = (action: string, command: string): Next => ({
    role: 'owner',
    sessionId: ownerId,
    action,
    command,
    alternatives: [`vflow stop ${id}`],
  });
  const own = nextOf(run);
  // A task belongs to the planner, but only the owner of the whole can resume it.
  if (own?.role === 'owner') return { ...own, sessionId: ownerId };
  if (tree.isBusy && !isSupervised) return forOwner('resume', resumeCommand(id));
  if (own) return own;

  const tasks = tree.tasksOf(run);
  const blocked = tasks.find(({ state }) => state === 'blocked');
  if (blocked) return forOwner('resume', commandFor(blocked, 'resume'));
  const stopped = tasks.find(({ state, dropped }) => state === 'stopped' && !dropped);
  if (stopped) return forOwner('drop', commandFor(stopped, 'drop'));
  // A planner that Confer does not run has to be shown what its tasks wait for.
  if (tree.sessions.has(run.plannerId)) return null;
  return tasks.map(nextOf).find((next) => next?.role === 'planner') ?? null;
}
