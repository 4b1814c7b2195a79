// Forms that the participant hosts, and Confer fills in.

import { isForm } from '@confer/flow';
import { type JsonObject, valueAt } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import {
  ConferError,
  type FetchedForm,
  type FetchFormInput,
  type Step,
  type SubmitFormInput,
  type SubmittedForm,
} from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { businessData } from '../journal/attempt.js';
import { isSending, thisSender } from '../journal/senders.js';
import type { Located, Session } from '../journal/session.js';
import { transact, withEvents } from '../journal/transact.js';
import { asText } from '../payload/template.js';
import { projectAttempt, stepOf } from '../projection.js';
import { listenFor } from '../receiver/listeners.js';
import { formUrl } from '../receiver/urls.js';
import { advanceLater } from '../send/advance.js';
import { boundedBody } from '../wire/bodies.js';
import { type Answer, request } from '../wire/http.js';
import { lackingIn, presetValues } from './answers.js';
import { completeForm, isFormDue } from './complete.js';
import { type Page, readPage } from './page.js';

const ID_FIELDS = ['submission_id', 'submissionId', 'form_submission_id'];

export async function fetchForm(context: FlowContext, input: FetchFormInput): Promise<FetchedForm> {
  const { session_id } = input;
  const { step, url, session, isHost } = await transact(context, session_id, (current) => formIn(current, input));
  const mode = session.view.interaction_mode;
  const page = isHost || mode === 'manual' ? undefined : await loadPage(context, session, step, url);
  const fields = page?.fields ?? [];
  const next = await transact(context, session_id, (current) => {
    const located = current.locate(input);
    const isNew = JSON.stringify(located.attempt.fetchedForms.get(step.key)) !== JSON.stringify(fields);
    if (!isHost && isNew) current.addTo(located, 'flow.fetched', { stepKey: step.key, fields });
    return projectAttempt(located).next;
  });
  return withEvents(context, session_id, {
    step_key: step.key,
    mode,
    role: isHost ? ('host' as const) : ('fill' as const),
    form_url: url,
    action_url: page?.action,
    method: page?.method,
    fields,
    warnings: page?.warnings ?? [],
    instructions: next.message,
    next,
  });
}

export async function submitForm(context: FlowContext, input: SubmitFormInput): Promise<SubmittedForm> {
  const { session_id } = input;
  const { step, url, session, located } = await transact(context, session_id, async (current) => {
    const form = formIn(current, input);
    assertDue(form.located, form.step);
    if (isSending(form.located.attempt.submitter, current.at)) {
      throw new ConferError('conflict', `${form.step.key} is being submitted`);
    }
    if (!input.submission_id && (form.isHost || current.view.interaction_mode === 'manual')) {
      throw new ConferError(
        'validation_error',
        `${form.step.key} is for someone else to fill in, so it needs their submission_id`,
      );
    }
    await listenFor(context, form.located);
    if (!input.submission_id) current.addTo(form.located, 'flow.submitting', { sender: thisSender(context) });
    return form;
  });
  const run = { session_id, flow_id: located.run.flow.id };
  const about = { ...run, transaction_id: located.attempt.transactionId };
  async function releaseClaim(error: unknown): Promise<never> {
    await transact(context, session_id, (current) => current.addTo(current.locate(about), 'flow.submitting', {}));
    throw error;
  }
  const { id, raw } = input.submission_id
    ? { id: input.submission_id, raw: undefined }
    : await post(context, session, step, url, input.fields ?? {}).catch(releaseClaim);
  const outcome = await transact(context, session_id, (current) => {
    assertDue(current.locate(about), step);
    // A published flow's scripts read the answers, on either side.
    return completeForm(current.locate(about), step, id, located.run.flow.published && input.fields);
  });
  const output = await withEvents(context, session_id, {
    step_key: step.key,
    submission_id: id,
    raw_response: raw,
    outcome,
  });
  advanceLater(context, run);
  return output;
}

function formIn(
  session: Session,
  input: FetchFormInput,
): { session: Session; located: Located; step: Step; isHost: boolean; url?: string } {
  const located = session.locate(input);
  const unfinished = projectAttempt(located).sequence.find(
    ({ action, status }) => isForm(action) && status !== 'COMPLETE',
  );
  const step = stepOf(located, input.step_key ?? unfinished?.key);
  if (!step || !isForm(step.type)) {
    throw new ConferError(
      'not_found',
      input.step_key ? `${input.step_key} is not a form step` : 'this run has no unfinished form',
    );
  }
  const isHost = step.owner === session.view.mock_role;
  const [saved] = [valueAt(businessData(located.attempt), [step.key])].flat();
  const given = typeof saved === 'string' && /^https?:\/\//i.test(saved) && URL.canParse(saved) ? saved : undefined;
  return {
    session,
    located,
    step,
    isHost,
    url: isHost ? formUrl(session, step.key, located.attempt.transactionId) : given,
  };
}

function assertDue(located: Located, step: Step): void {
  if (isFormDue(located, step)) return;
  throw new ConferError('conflict', `${step.key} is not the step that is due`, {
    hint: projectAttempt(located).next.message,
  });
}

async function post(
  context: FlowContext,
  session: Session,
  step: Step,
  url: string | undefined,
  given: JsonObject,
): Promise<{ id: string; raw: unknown }> {
  const page = await loadPage(context, session, step, url);
  const values = { ...presetValues(page.fields), ...given };
  const lacking = lackingIn(page.fields, values);
  if (lacking.length > 0) throw new ConferError('validation_error', `the form ${step.key} needs ${lacking.join(', ')}`);
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    [value].flat().map((item): [string, string] => [name, asText(item)]),
  );
  const headers = { 'content-type': 'application/x-www-form-urlencoded', accept: 'application/json' };
  const answer = await call(context, session, page.action, { body: String(new URLSearchParams(pairs)), headers });
  const { whole, shown } = boundedBody(answer.text);
  const id = [[], ['data'], ['message']]
    .flatMap((under) => ID_FIELDS.map((name) => valueAt(whole, [...under, name])))
    .find((value) => (typeof value === 'string' && value.trim() !== '') || typeof value === 'number');
  if (id !== undefined && valueAt(whole, ['success']) !== false) return { id: String(id).slice(0, 1000), raw: shown };
  throw new ConferError(
    'upstream_error',
    `the answer to ${step.key} has no submission id: ${maskSecrets(asText(shown)).slice(0, 300)}`,
  );
}

async function loadPage(context: FlowContext, session: Session, step: Step, url: string | undefined): Promise<Page> {
  if (url) return readPage((await call(context, session, url, { headers: { accept: 'text/html' } })).text, url);
  const hint = `an earlier step must save it under "${step.key}"; or give form_submit a submission_id`;
  throw new ConferError('not_found', `the URL of the form ${step.key} is not known`, { hint });
}

/** A form's URLs come from the participant, so they may lead only to it, or to where the user has allowed. */
async function call(
  context: FlowContext,
  { view }: Session,
  url: string,
  options: Parameters<typeof request>[1],
): Promise<Answer> {
  const { origin } = new URL(url);
  const allowed = [view.np.subscriber_url, ...context.config.flows.allowedOrigins];
  if (!allowed.some((other) => new URL(other).origin === origin)) {
    const hint = 'if you trust it, add it to the setting flows.allowedOrigins';
    throw new ConferError('forbidden', `the form is on ${origin}, which is not the participant's origin`, { hint });
  }
  const answer = await request(url, { ...options, signal: context.signal }).catch((cause: Error) => {
    throw new ConferError('upstream_error', cause.message, { cause });
  });
  if (answer.status < 300) return answer;
  const hint = answer.status < 400 ? 'redirects are not followed' : undefined;
  const message = `${url} answered HTTP ${answer.status}: ${maskSecrets(answer.text).slice(0, 200)}`;
  throw new ConferError('upstream_error', message, { hint });
}
