import { shorten } from '@confer/host';
import { listPaths } from '../git/git.js';
import { directoryOf } from '../git/worktrees.js';
import { formatMessage } from '../handoffs/messages.js';
import { describeCheck, shortCommit } from '../handoffs/verdicts.js';
import type { Run } from '../rules/run.js';
import { USER } from '../state/entries.js';
import type { Grant } from '../state/grant.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';

const CHECK_OUTPUT_CHARACTERS = 1500;
const STEERING_CHARACTERS = 4000;

/** Briefings come first, so that a turn ends with the words that its sender chose. A plain task goes as it was typed. */
export function buildPrompt(tree: Tree, session: Member, grant: Grant, conflicts: string[]): string {
  const all = tree.findMessages(session.turn);
  // What needs no answer comes before what does.
  const messages = [...all.filter(({ quiet }) => quiet), ...all.filter(({ quiet }) => !quiet)];
  const briefings = new Map(
    messages.flatMap(({ briefing, origin }) => (briefing ? [[origin.runId ?? briefing, briefing] as const] : [])),
  );
  const notes = [...briefings].flatMap(([runId, briefing]) => {
    const run = tree.runs.get(runId);
    return run ? [briefing, ...describeWork(tree, run, session, grant)] : [briefing];
  });
  if (session.member && briefings.size > 0) notes.push(describePlaces(tree, session, grant));
  if (conflicts.length > 0) notes.push(describeConflicts(conflicts));
  if (['lost', 'retry'].includes(session.lastEnd?.outcome ?? ''))
    notes.push('Your last turn was cut off. See what is already done before you go on.');
  const texts = messages.map((message) =>
    message.action === 'start' && !message.origin.runId ? message.text : formatMessage(message),
  );
  return `${[...notes, ...texts].join('\n\n')}\n`;
}

/** The executors that work in another directory than this session. */
export function findExecutorsElsewhere(tree: Tree, { workspace }: Member): Member[] {
  const executors = [...tree.sessions.values()].filter(
    ({ member, replacedBy }) => member?.role === 'executor' && !replacedBy,
  );
  return executors.filter((other) => other.workspace !== workspace);
}

function describePlaces(tree: Tree, session: Member, grant: Grant): string {
  const others = findExecutorsElsewhere(tree, session).map(
    ({ name, workspace }) => `${name} works in ${directoryOf(grant, tree, workspace)}`,
  );
  return [`You work in ${directoryOf(grant, tree, session.workspace)}`, ...others].join('\n');
}

function describeConflicts(files: string[]): string {
  return `The branches that your task builds on conflict, in: ${listPaths(files)}. Their merge is open in your directory. Resolve the conflict first, by editing those files so that they keep what both sides meant and hold no conflict markers. Confer concludes the merge after your report.`;
}

/** Known only once the work has been examined, so it is added at the start of the turn and not with the message. */
function describeWork(tree: Tree, run: Run, { member }: Member, grant: Grant): string[] {
  if (member?.role === 'executor' || !run.reported) return [];
  const facts = [describeCommit(tree, run, grant), describeItsCheck(run)];
  const asked = [`The task was:\n${run.prompt}`, describeAssignment(run), describeSteering(tree, run)];
  return [...(member?.role === 'reviewer' ? asked : []), ...facts].filter((part) => part !== undefined);
}

/** The planner's dispatches, and the latest one of anybody else's. */
function describeAssignment({ history, task }: Run): string | undefined {
  const dispatches = history.filter(({ action, role }) => action === 'dispatch' && role !== 'system');
  const latestOfOthers = dispatches.findLast(({ role }) => role !== 'planner');
  const shown = dispatches.filter((dispatch) => dispatch.role === 'planner' || dispatch === latestOfOthers);
  const parts = shown.map(({ role, round, text }) => `The ${role} asked the executor, in round ${round}:\n${text}`);
  if (parts.length > 0) return parts.join('\n\n');
  return task && 'The executor was given the task as it stands.';
}

function describeSteering(tree: Tree, run: Run): string | undefined {
  const overall = tree.overallOf(run);
  const runIds = new Set([overall, run, ...tree.tasksOf(run)].map(({ id }) => id));
  const said = [...tree.messages.values()].filter(({ action, origin, to }) => {
    const member = tree.sessions.get(to)?.member;
    const isToMember = member !== undefined && member.role !== 'reviewer' && runIds.has(member.runId);
    return action === 'tell' && isToMember && [USER, overall.ownerId].includes(origin.sessionId);
  });
  const answers = tree.history.filter(({ action, runId, text }) => action === 'resume' && runIds.has(runId) && text);
  const lines = [...said.map(({ queuedAt: at, text }) => ({ at, text })), ...answers]
    .sort((a, b) => a.at.localeCompare(b.at))
    .map(({ text }) => `- ${shorten(text, STEERING_CHARACTERS)}`);
  return lines.length > 0 ? `The owner has said since, which counts above the task:\n${lines.join('\n')}` : undefined;
}

function describeCommit(tree: Tree, run: Run, grant: Grant): string | undefined {
  const worktree = tree.worktrees.get(tree.workspaceOf(run) ?? '');
  const base = worktree ? (worktree.startCommit ?? worktree.baseCommit) : grant.snapshot;
  if (!run.commit || !base) return undefined;
  const [from, to] = [shortCommit(base), shortCommit(run.commit)];
  return [
    `The work is the commit ${to}, and its base is ${from}. To see it: git diff ${from} ${to}`,
    ...(worktree?.warnings ?? []),
  ].join('\n');
}

function describeItsCheck({ check }: Run): string | undefined {
  if (!check?.passed) return undefined;
  const output = check.output.slice(-CHECK_OUTPUT_CHARACTERS).toWellFormed();
  return `Confer's own check passed: ${describeCheck(check, check.commit)}.${output ? ` Its output ended:\n${output}` : ''}`;
}
