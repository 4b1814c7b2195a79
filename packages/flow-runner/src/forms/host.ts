// Forms that Confer hosts, and the participant fills in.
import { randomUUID } from 'node:crypto';
import { isForm } from '@confer/flow';
import { exceededLimit, isObject, type JsonObject, jsonOr } from '@confer/host';
import { ConferError, type Step } from '@confer/protocol';
import { html } from 'hono/html';
import type { FlowContext } from '../context.js';
import type { Located, Session } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import { limits } from '../limits.js';
import { stepOf } from '../projection.js';
import { publishedStep } from '../published/flow.js';
import { type Body, withBody } from '../receiver/intake.js';
import { formUrl } from '../receiver/urls.js';
import { advanceLater } from '../send/advance.js';
import { lackingIn } from './answers.js';
import { completeForm, isFormDue } from './complete.js';
import { formOf, page, publishedPage } from './markup.js';

const STATUSES: Partial<Record<string, number>> = { not_found: 404, validation_error: 400, conflict: 409, limit: 413 };

export async function serveForm(context: FlowContext, request: Request, segments: string[]): Promise<Response> {
  const query = new URL(request.url).searchParams;
  const isSubmission = request.method === 'POST' && segments.at(-1) === 'submit';
  const address = {
    sessionId: query.get('session_id') ?? '',
    transactionId: query.get('transaction_id') ?? '',
    key: segments.at(isSubmission ? -2 : -1),
  };
  const isBrowser = request.headers.get('accept')?.includes('text/html');
  try {
    // The address stands for a token here, so it is checked before any body is read.
    const { step, action, formHtml } = await transact(context, address.sessionId, (session) => {
      const { step, located } = findForm(session, address);
      return {
        step,
        formHtml: publishedStep(located.run.flow, step.key)?.formHtml,
        action: formUrl(session, step.key, address.transactionId, '/submit'),
      };
    });
    if (!isSubmission && formHtml) return publishedPage(formHtml, action);
    if (!isSubmission) return page(step.form?.title ?? step.key, formOf(step, action));

    const id = await withBody(context, request, limits.answerBytes, async (body) =>
      submit(context, address, await fieldsOf(body, request.headers.get('content-type') ?? '')),
    );
    if (!id) throw new ConferError('limit', `a submission may be at most ${limits.answerBytes / 2 ** 20} MiB`);
    if (isBrowser) return page('Submitted', html`<p>The submission id is <code>${id}</code>.</p>`);
    return Response.json({ success: true, submission_id: id });
  } catch (error) {
    const status = ConferError.is(error) && STATUSES[error.code];
    if (!status) throw error;
    const { code, message } = error;
    return isBrowser
      ? page('Not submitted', html`<p>${message}</p>`, status)
      : Response.json({ success: false, error: { code, message } }, { status });
  }
}

interface FormAddress {
  sessionId: string;
  transactionId: string;
  key: string | undefined;
}

function findForm(session: Session, { transactionId, key }: FormAddress): { located: Located; step: Step } {
  const located = session.find({ transaction_id: transactionId });
  const step = located && stepOf(located, key);
  if (!step || !isForm(step.type) || step.owner !== session.view.mock_role) {
    throw new ConferError('not_found', 'there is no such form');
  }
  return { located, step };
}

/** Gives the submission's id. */
async function submit(context: FlowContext, address: FormAddress, fields: JsonObject): Promise<string> {
  const id = randomUUID();
  const flowId = await transact(context, address.sessionId, (session) => {
    const { located, step } = findForm(session, address);
    if (!isFormDue(located, step)) throw new ConferError('conflict', 'this form is not due, or was already submitted');
    const lacking = lackingIn(step.form?.fields ?? [], fields);
    if (lacking.length > 0) throw new ConferError('validation_error', `the form needs ${lacking.join(', ')}`);
    completeForm(located, step, id, fields);
    return located.run.flow.id;
  });
  advanceLater(context, { session_id: address.sessionId, flow_id: flowId });
  return id;
}

async function fieldsOf({ bytes, text, shape }: Body, type: string): Promise<JsonObject> {
  const unreadable = new ConferError('validation_error', 'the body is neither a form nor a JSON object');
  if (type.includes('json')) {
    const exceeded = exceededLimit(shape, limits.answerValues);
    if (exceeded) throw new ConferError('limit', `a submission ${exceeded}`);
    const fields = jsonOr(text, undefined);
    if (isObject(fields)) return fields;
    throw unreadable;
  }
  // The parts of a multipart body are too long for it to hold that many.
  const isUrlEncoded = !/^\s*multipart\//i.test(type);
  if (isUrlEncoded && text.split('&', limits.answerValues + 1).length > limits.answerValues) {
    throw new ConferError('limit', `a submission may hold at most ${limits.answerValues} values`);
  }
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData().catch(() => undefined);
  if (!form) throw unreadable;
  const byName = new Map<string, string[]>();
  for (const [name, value] of form) {
    const values = byName.get(name) ?? [];
    values.push(typeof value === 'string' ? value : value.name);
    byName.set(name, values);
  }
  return Object.fromEntries([...byName].map(([name, values]) => [name, values.length > 1 ? values : values[0]]));
}
