// Auto-advance: sends each step that needs nothing from the caller, and says where it stopped.
import { setTimeout } from 'node:timers/promises';
import { isForm } from '@confer/flow';
import {
  type AboutFlow,
  ConferError,
  type Outcome,
  type ProceedInput,
  type Projection,
  type StepState,
} from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import { limits } from '../limits.js';
import { projectAttempt, stepOf } from '../projection.js';
import { move } from './move.js';

/** Runs after the caller's answer has been written. A failure loses nothing: `next` still names the move. */
export function advanceLater(context: FlowContext, run: AboutFlow): void {
  context.inBackground('auto-advance', async () => {
    await setTimeout(1);
    await advance(await context.renew(), run);
  });
}

async function advance(context: FlowContext, run: AboutFlow): Promise<void> {
  const isOn = await transact(context, run.session_id, (session) => session.locate(run).run.autoAdvance);
  if (!isOn) return;
  const stop = await chain(context, run).catch((error: unknown) => {
    context.onError(error, 'auto-advance');
    return stoppedBy('send_failed', ConferError.from(error).message);
  });
  await transact(context, run.session_id, (session) => {
    const located = session.locate(run);
    const { outcome, reason, step_key, message } = stop ?? projectAttempt(located).next;
    if (outcome === 'COMPLETE' || outcome === 'READY' || reason === 'already_processing') return;
    const summary = `auto-advance stopped at ${outcome}: ${message}`;
    const last = session.events.findLast(({ flow_id }) => flow_id === run.flow_id);
    const hasBegun = located.attempt.seq > 0;
    if (last?.summary === summary || !hasBegun) return;
    session.tell(located, { kind: 'CHAIN_PAUSED', summary });
    if (outcome !== 'WAITING') session.addTo(located, 'flow.attention', { kind: outcome, message, step_key });
  });
}

/** Gives what stopped it, unless it merely ran out of moves. */
async function chain(context: FlowContext, run: AboutFlow): Promise<Outcome | undefined> {
  for (let sent = 0; ; sent++) {
    let chosen: Partial<ProceedInput> | undefined;
    const choose = (located: Located, projection: Projection): typeof chosen => {
      chosen = unattendedMove(located, projection);
      return sent < limits.chainLength ? chosen : undefined;
    };
    const { result } = await move(context, run, { choose });
    if (!chosen) return undefined;
    if (sent === limits.chainLength) {
      return stoppedBy('chain_limit', `It sent ${sent} steps in a row. Proceed to go on.`);
    }
    if (result.outcome !== 'SENT') return result;
    if (result.ack !== 'ACK') return { ...result, outcome: 'BLOCKED' };
  }
}

/** A step that was refused, or whose fate is not known, is for the caller to send again. */
function unattendedMove(located: Located, projection: Projection): Partial<ProceedInput> | undefined {
  const needsNothing = (row: StepState): boolean => {
    if (row.status === 'COMPLETE' || row.actor !== 'mock' || row.send_state || isForm(row.action)) return false;
    const step = stepOf(located, row.key);
    const last = located.attempt.log.findLast((logged) => logged.stepKey === row.key);
    return !step?.manual && !step?.input?.length && !last?.isRefused;
  };
  const main = projection.sequence.find(({ status }) => status !== 'COMPLETE');
  if (main && needsNothing(main)) return { step_key: main.key };
  const extra = projection.extra_steps.find(needsNothing);
  return extra && { trigger_extra: extra.key, message_id: extra.awaiting_message_id };
}

function stoppedBy(reason: string, message: string): Outcome {
  return { outcome: 'BLOCKED', reason, message };
}
