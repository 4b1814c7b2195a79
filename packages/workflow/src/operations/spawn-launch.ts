import { ConferError } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { resumeCommand } from '../handoffs/remedies.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';
import { watchTree } from './wait.js';

/** An agent that fails does so at once; one that is silent for this long after starting counts as launched. */
const LAUNCH_SECONDS = 10;

/**
 * Waits for the first sign that the agent works, and throws its own error when it does not.
 * False when the deadline came before its start, as a setup command can take minutes.
 */
export async function waitForLaunch(
  context: WorkflowContext,
  { treeId, sessionId, requestId }: { treeId: string; sessionId: string; requestId: string },
  deadline: number,
): Promise<boolean> {
  const secondsLeft = (): number => (deadline - performance.now()) / 1000;
  const sessionIn = (tree: Tree): Member => tree.sessions.get(sessionId) as Member;
  const hasStarted = (tree: Tree): boolean => Boolean(sessionIn(tree).launch.program ?? sessionIn(tree).lastEnd);
  const { inTime } = await watchTree(context, treeId, hasStarted, secondsLeft());
  if (!inTime) return false;

  const hasResponded = (tree: Tree): boolean => Boolean(sessionIn(tree).launch.responding ?? sessionIn(tree).lastEnd);
  const { tree, supervised } = await watchTree(context, treeId, hasResponded, Math.min(LAUNCH_SECONDS, secondsLeft()));
  const { lastEnd, turns, kind } = sessionIn(tree);
  const command = resumeCommand(requestId, lastEnd?.remedy);
  if (turns === 1 && lastEnd?.limited) {
    const hint = lastEnd.remedy ? `to hand it to another agent: ${command}` : `once the limit is over: ${command}`;
    throw new ConferError('limit', lastEnd.error ?? '', { hint });
  }
  const hint = `once that is mended: ${command}`;
  if (turns === 1 && lastEnd?.outcome === 'failed')
    throw new ConferError('unavailable', `${kind} could not be launched: ${lastEnd.error}`, { hint });
  if (tree.isBusy && !supervised) throw new ConferError('unavailable', 'the supervisor did not start', { hint });
  return true;
}
