import { isForm } from '@confer/flow';
import { shorten } from '@confer/host';
import type { AboutFlow, FlowStatus } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { loadPayload } from '../journal/payloads.js';
import { transact } from '../journal/transact.js';
import { statusOf } from '../report.js';
import type { Stop } from './drive.js';

const MAX_PAYLOADS_QUOTED = 20;
const MAX_QUOTED_CHARACTERS = 32_000;

/** Says what the run was waiting for, and what was refused meanwhile. */
export function timeoutOf(context: FlowContext, run: AboutFlow, seconds: number): Promise<Stop> {
  return transact(context, run.session_id, (session) => {
    const { sequence, extra_steps: extras, refusals } = statusOf(session.locate(run));
    const due = [...sequence, ...extras].find(({ status }) => status !== 'COMPLETE');
    const refusal = refusals.at(-1);
    const parts = [`${seconds} s passed`];
    if (due?.send_state) parts.push(` with no answer to ${due.action}`);
    else if (due) parts.push(` waiting for ${isForm(due.action) ? `the form ${due.key}` : due.action}`);
    if (refusal) parts.push(`; ${refusal.action} was refused (${refusal.message})`);
    return { reason: 'timeout', message: parts.join(''), step_key: due?.key };
  });
}

/** `other` is how the other side of a demo ended. */
export function end(
  context: FlowContext,
  run: AboutFlow,
  stop: Stop | undefined,
  other?: FlowStatus,
): Promise<FlowStatus> {
  return transact(context, run.session_id, (session) => {
    const located = session.locate(run);
    if (other) {
      session.addTo(located, 'flow.found', {
        findings: notSeenHere(other.findings),
        warnings: notSeenHere(other.warnings),
      });
    }
    if (stop) session.addTo(located, 'flow.ended', stop);
    const status = statusOf(located);
    // Left open, it would take the first call of the next run.
    session.add('flow.closed', {});
    return status;
  });
}

/** Both sides check each payload against the schema. The other's ids mean nothing in this session. */
function notSeenHere(findings: FlowStatus['findings']): FlowStatus['findings'] {
  return findings.filter(({ code }) => !code.startsWith('SCHEMA_')).map(({ payload_id, seq, ...finding }) => finding);
}

/** A result may be all that its reader has, as in CI, so it holds more of each body than a status does. */
export function withPayloads(
  context: FlowContext,
  run: AboutFlow,
  refusals: FlowStatus['refusals'],
): Promise<FlowStatus['refusals']> {
  return Promise.all(
    refusals.map(async (refusal, index) => {
      if (!refusal.payload_id || index >= MAX_PAYLOADS_QUOTED) return refusal;
      const { text } = await loadPayload(context, run.session_id, refusal.payload_id);
      return { ...refusal, payload: shorten(text, MAX_QUOTED_CHARACTERS) };
    }),
  );
}
