import type { SpawnOutput } from '@confer/protocol';

const PLACES = { none: 'current dir', shared: 'shared workflow worktree', each: 'one worktree per workflow session' };

export function describeSpawn(result: SpawnOutput): string[] {
  const { requestId, sessionId, workflowId, kind, model, effort, worktreeMode } = result;
  const place = workflowId || worktreeMode === 'none' ? PLACES[worktreeMode] : 'isolated worktree';
  const about = [kind, place, model && `model ${model}`, effort && `effort ${effort}`].filter(Boolean).join(', ');
  return [
    `Submitted ${workflowId ? 'planning/execution' : 'child-task'} request ${requestId} (${about})`,
    `session: ${sessionId}`,
    ...(workflowId ? [`workflow: ${workflowId}`] : []),
  ];
}

export function explainPlanning(id: string | null, isSplit = false): string {
  const [move, text] = isSplit
    ? ['propose', '{"tasks": [{"name": "…", "prompt": "…"}]}']
    : ['dispatch', '<the assignment>'];
  return `
You are the planner, so nothing starts until you hand the work over:

vflow ${move} ${id} <<'END_OF_TEXT'
${text}
END_OF_TEXT

Then \`vflow wait ${id}\` returns whenever it is your move, and gives its command.`;
}
