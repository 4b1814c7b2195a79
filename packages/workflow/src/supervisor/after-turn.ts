// What follows from the end of a turn. Silence is never a pass.

import { asksForMove, describeSender, SYSTEM } from '../handoffs/messages.js';
import { remind, systemMove } from '../handoffs/moves.js';
import { explainDenial, resumeCommand } from '../handoffs/remedies.js';
import { nextOf } from '../rules/next.js';
import { ANSWER } from '../rules/replay.js';
import { awaitsExamination, type Run } from '../rules/run.js';
import type { TurnEnd } from '../state/entries.js';
import { isFailure } from '../state/entries.js';
import type { Member } from '../state/member.js';
import type { Draft } from '../state/streams.js';

const MAX_RETRIES = 3;
const DROPPED =
  /ECONNRESET|ECONNREFUSED|ETIMEDOUT|EAI_AGAIN|socket hang up|connection (error|reset|closed|refused|lost)|stream (disconnected|closed)|fetch failed|network error|unable to connect|overloaded|\b(502|503|504|529)\b/i;
const SESSION_GONE = /no (conversation|session|rollout) found|session.{0,60}(not found|does not exist)/i;

export function endTurn(draft: Draft, sessionId: string, ending: TurnEnd): void {
  const session = draft.sessions.get(sessionId);
  if (!session?.running) return;
  const { error = '' } = ending;
  const isGone = Boolean(session.launch.nativeId) && SESSION_GONE.test(error);
  const mayRetry =
    ending.outcome === 'failed' &&
    !ending.limited &&
    !session.replacedBy &&
    session.retries < MAX_RETRIES &&
    (isGone || DROPPED.test(error));
  const outcome = mayRetry ? 'retry' : ending.outcome;
  draft.add('turn_end', { ...ending, outcome, sessionId });
  if (mayRetry && isGone) draft.add('launch', { sessionId, nativeId: null });

  const owed = [...draft.runs.values()].filter((run) => {
    const next = nextOf(run);
    return next?.sessionId === sessionId && next.role !== 'owner' && !awaitsExamination(run);
  });
  if ((outcome === 'retry' || outcome === 'lost') && !session.replacedBy) {
    // A handoff that it made before it was cut off stands, and is not asked for again.
    const isStillOwed = (id: string): boolean => {
      const { runId, round } = draft.messages.get(id)?.origin ?? {};
      return !runId || owed.some((run) => run.id === runId && run.round === round);
    };
    draft.add('requeue', { messageIds: session.turn.filter(isStillOwed) });
  }
  const queued = draft.waitingFor(sessionId);
  for (const run of owed) {
    const isOnItsWay = queued.some((message) => asksForMove(run, message));
    if (!isOnItsWay && !(outcome === 'interrupted' && queued.length > 0)) remindOrBlock(draft, run, session, ending);
  }
}

/** The member owes a move and has not made it: it is reminded once, and then the workflow is blocked. */
function remindOrBlock(
  draft: Draft,
  run: Run,
  session: Member,
  { outcome, error, denied, reply, limited, remedy }: TurnEnd,
): void {
  const who = `The ${nextOf(run)?.role} (${session.kind}, session ${session.id})`;
  if (isFailure(outcome)) {
    const later =
      limited && remedy ? `\nTo keep the agent, run this once the limit is over: ${resumeCommand(run.id)}` : '';
    systemMove(draft, run, 'block', `${who} stopped: ${error}${later}`, { remedy });
    return;
  }

  const asked = [...draft.messages.values()].findLast(
    (message) => message.to === session.id && asksForMove(run, message),
  );
  if (asked?.action !== 'reminder') {
    remind(
      draft,
      run,
      describeSender(SYSTEM, run),
      'Your turn ended, and you still owe this move. Make it now, with its text in a heredoc, or block with the reason.',
      'reminder',
    );
    return;
  }
  const denial = denied ?? session.deniedEarlier;
  if (denial) {
    const help = explainDenial(denial);
    const text = `${who} made no handoff: ${help.reason}; to carry on: ${resumeCommand(run.id, help.remedy)}`;
    systemMove(draft, run, 'block', text, { remedy: help.remedy });
    return;
  }
  const notify = session.id === run.plannerId ? undefined : run.plannerId;
  systemMove(
    draft,
    run,
    'block',
    `${who} ended its turn twice with no handoff.${reply ? ` It last said: ${reply}` : ''}`,
    { notify, remedy: reply ? ANSWER : undefined },
  );
}
