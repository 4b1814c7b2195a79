import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { WorkflowLog } from '@confer/protocol';
import { taskList } from '../handoffs/moves.js';
import type { Run } from '../rules/run.js';
import type { Tree } from '../state/tree.js';

type LoggedHandoff = WorkflowLog['handoffs'][number];

export function listHandoffs(tree: Tree, run: Run): LoggedHandoff[] {
  const runs = new Map(tree.withTasks(run).map((each) => [each.id, each]));
  return tree.history.flatMap(({ by, text, tasks, ...handoff }) => {
    const own = runs.get(handoff.runId);
    const isBookkeeping = (handoff.action === 'commit' || handoff.action === 'recheck') && text === '';
    if (!own || isBookkeeping) return [];
    const masked = tasks?.map((task) => ({ ...task, prompt: maskSecrets(task.prompt) }));
    return { ...handoff, task: own.task?.name ?? null, sessionId: by, text: maskSecrets(text), tasks: masked };
  });
}

/** One line, for following a workflow. */
export function describeHandoff({ role, action, round, task, text, tasks }: LoggedHandoff): string {
  const what = shorten(oneLine(tasks ? taskList(tasks) : text), 100);
  return `${task ? `${task}: ` : ''}round ${round}: ${role} ${action}${what ? `: ${what}` : ''}`;
}
