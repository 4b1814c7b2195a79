import type { WorkflowStatus } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { interruptible } from '../interrupt.js';
import { printResult, printStatus } from '../views/workflow.js';

/** `--wait`: follows a workflow or a session to its end. Interrupting it only detaches. */
export async function awaitResult(
  { flags, confer, terminal }: Pick<Invocation, 'confer' | 'terminal'> & { flags: { json?: true; as?: string } },
  { id, workflowId }: { id: string; workflowId: string | null },
): Promise<void> {
  await interruptible(terminal, async (signal) => {
    const stop = workflowId ? `vflow stop ${workflowId}` : `vtell ${id} --steer stop`;
    const how = `to follow it: vflow wait ${workflowId ?? id}; to stop it: ${stop}`;
    signal.addEventListener('abort', () => terminal.note(`detached, and the work goes on; ${how}`));
    if (workflowId) {
      const status = await confer.waitForWorkflow(
        { workflow: workflowId, as: flags.as, throughConfirmation: true },
        { signal },
      );
      if (flags.json) terminal.json(status);
      else printStatus(terminal, status);
      process.exitCode = exitCodeOf(status);
      return;
    }
    const result = await confer.waitForSession({ session: id }, { signal });
    process.exitCode = result.completed ? 0 : 1;
    if (result.error) terminal.note(result.error);
    if (flags.json) terminal.json(result);
    else printResult(terminal, result);
  });
}

/** A planner that waits for its own workflow has got what it waited for when the work is ready to be finished. */
export function exitCodeOf({ run, next, planner }: WorkflowStatus): number {
  const isReadyForCaller = planner.kind === 'self' && next?.role === 'planner' && next.action === 'finish';
  return run.state === 'completed' || isReadyForCaller ? 0 : 1;
}
