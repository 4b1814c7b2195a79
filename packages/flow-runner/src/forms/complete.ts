import type { JsonObject } from '@confer/host';
import type { Outcome, Step } from '@confer/protocol';
import type { LoggedForm } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { noticeCompletion, projectAttempt } from '../projection.js';

function submissionOf({ session, attempt }: Located, { key, type }: Step, submissionId: string): LoggedForm {
  const saved = [{ key, values: [submissionId] }];
  return {
    entryType: 'FORM',
    formType: type,
    formId: key,
    submissionId,
    timestamp: session.at,
    seq: attempt.seq + 1,
    saved,
  };
}

/** Whether a submission would complete this very step now. */
export function isFormDue(located: Located, step: Step): boolean {
  if (located.attempt.abandoned || located.session.isExpired) return false;
  const candidate = submissionOf(located, step, 'candidate');
  return projectAttempt(located, candidate).sequence.some(({ seq }) => seq === candidate.seq);
}

export function completeForm(located: Located, step: Step, submissionId: string, fields?: JsonObject): Outcome {
  const { session } = located;
  session.addTo(located, 'flow.exchange', { exchange: { ...submissionOf(located, step, submissionId), fields } });
  session.tell(located, { kind: 'FORM_SUBMITTED', summary: `the form ${step.key} was submitted`, action: step.key });
  noticeCompletion(located);
  const { transaction_id, tool, arguments: args, message } = projectAttempt(located).next;
  const about = { step_key: step.key, action: step.type, transaction_id };
  return { outcome: 'SENT', message: `The form is done. ${message}`, ...about, tool, arguments: args };
}
