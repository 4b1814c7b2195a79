import type { Origin } from '@confer/protocol';
import { inEnvelope } from '@confer/protocol/internal';
import { owedMove } from '../rules/next.js';
import type { Role, Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import type { MessageEntry } from '../state/entries.js';
import { newMessageId } from '../state/ids.js';
import type { Draft } from '../state/streams.js';
import type { Message, Tree } from '../state/tree.js';

export const SYSTEM: Caller = { id: 'confer', name: 'Confer', kind: 'terminal' };
const ORIGIN_ROLES = {
  owner: 'initiator',
  planner: 'plan',
  executor: 'exec',
  reviewer: 'review',
  system: 'system',
} as const;

const NUDGES = ['resume', 'reminder'];

const DUTIES = {
  planner:
    'You are the planner. Study the task, and give the executor an assignment that it can follow alone. Do not edit files. When the work is reported, and passed where there is a review, finish with a summary for the owner.',
  executor:
    'You are the executor. Do the assignment in your directory, check it, and report what you changed and how you verified it.',
  reviewer:
    'You are the reviewer. Check the work itself against the task, and not only the report. Do not edit files. Accept it, or dispatch the changes that it needs.',
};
const CHECKED =
  "After your report and the end of your turn, Confer runs the owner's check on your work, and tells you if it fails.";
const PROPOSAL =
  'The text of a proposal is JSON: {"tasks": [{"name": "…", "prompt": "…", "dependsOn": ["<name>"], "config": {"agent": "…"}}]}. dependsOn and config are optional. Tasks run side by side.';

export function describeSender({ id, name, kind }: Caller, run?: Run, role: Role = 'system'): Origin {
  const sender = { sessionId: id, name, agent: kind };
  return run
    ? { ...sender, role: ORIGIN_ROLES[role], runId: run.id, round: run.round }
    : { ...sender, role: 'session' };
}

/** A message as its recipient gets it. */
export function formatMessage({ id, origin, text }: MessageEntry): string {
  return inEnvelope(id, origin, text);
}

/** Whether it asks for one of this workflow's moves. Only such a message tells its recipient how to make one. */
export function asksForMove(run: Run, { origin, briefing }: MessageEntry): boolean {
  return origin.runId === run.id && briefing !== undefined;
}

/** What these sessions were last asked to do in a workflow, leaving aside the nudges that only point back to it. */
export function findLastRequest(tree: Tree, run: Run, recipients: string[]): Message | undefined {
  return [...tree.messages.values()].findLast(
    (message) => recipients.includes(message.to) && asksForMove(run, message) && !NUDGES.includes(message.action),
  );
}

/** Agents' permission rules refuse a quoted argument with a line that starts with `#`, and let a plain heredoc pass. */
function howToGiveText(command: string): string {
  return `Give your text in a heredoc, with no pipe, \`cd\` or \`$(…)\` around the command:\n\n${command} <<'END_OF_TEXT'\n<your text>\nEND_OF_TEXT`;
}

/** Queues what a member should know, and need not be woken for. */
export function notify(draft: Draft, run: Run, to: string, action: string, text: string): void {
  draft.add('message', { id: newMessageId(), to, origin: describeSender(SYSTEM, run), action, text, quiet: true });
}

/** Queues a workflow's message. A member that owes the next move is also told how to make it. */
export function send(
  draft: Draft,
  run: Run,
  to: string,
  origin: Origin,
  action: string,
  text: string,
  id = newMessageId(),
): void {
  draft.add('message', { id, to, origin, action, text, briefing: briefingFor(draft, run, to) });
}

function briefingFor(tree: Tree, run: Run, to: string): string | undefined {
  const next = owedMove(run);
  if (next?.sessionId !== to || next.role === 'owner') return undefined;
  const moves = [next.command, ...next.alternatives.filter((command) => !command.startsWith('vflow stop'))];
  if (!tree.sessions.has(to)) return `Your move: ${moves.join(' | ')}`;
  const tasks = tree.tasksOf(run).map(({ id, task, state }) => `- ${task?.name}: workflow ${id}, ${state}`);
  return [
    `Workflow ${run.id}${run.task ? `, task "${run.task.name}"` : ''}, round ${run.round}. ${DUTIES[next.role]}`,
    ...(next.role === 'executor' && run.verification?.hasCheck ? [CHECKED] : []),
    ...(tasks.length > 0 ? [`Its tasks; a dispatch to one of them reopens it:\n${tasks.join('\n')}`] : []),
    ...(next.action === 'propose' ? [PROPOSAL] : []),
    `Your move counts only when you run one of these shell commands:\n${moves.map((move) => `  ${move}`).join('\n')}`,
    howToGiveText(next.command),
    'Then end your turn. Do not wait or poll: you are called again when there is more to do.',
  ].join('\n\n');
}
