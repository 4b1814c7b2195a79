import { randomUUID } from 'node:crypto';
import { isForm } from '@confer/flow';
import type { JsonObject } from '@confer/host';
import type { Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { businessData } from '../journal/attempt.js';
import type { Located } from '../journal/session.js';
import { formUrl } from '../receiver/urls.js';
import { addressOf, knownIdOf } from './parties.js';
import { setAt, textAt } from './paths.js';
import { merged, render, savedScopes } from './template.js';

export interface Ids {
  transactionId: string;
  messageId: string;
}

/** What a template's references mean at this point of a run. */
function scopeOf(context: FlowContext, { session, run, attempt }: Located, ids: Ids, inputs: JsonObject): JsonObject {
  const forms = run.flow.sequence.filter(({ type }) => isForm(type));
  return {
    inputs,
    ...savedScopes(businessData(attempt)),
    forms: Object.fromEntries(forms.map(({ key }) => [key, formUrl(session, key, ids.transactionId)])),
    build: session.view.build,
    transaction_id: ids.transactionId,
    message_id: ids.messageId,
    now: context.now().toISOString(),
    uuid: randomUUID(),
  };
}

/** The step's template inside the profile's envelope. */
export function buildPayload(
  context: FlowContext,
  located: Located,
  step: Step,
  ids: Ids,
  inputs: JsonObject,
): { payload: JsonObject; missing: string[] } {
  const { base = {}, profile } = located.run.flow;
  const { view } = located.session;
  const scope = scopeOf(context, located, ids, inputs);
  const { value: payload, missing } = render(merged(base, step.payload ?? {}), scope);
  function put(dotted: string | undefined, value: unknown): void {
    if (dotted) setAt(payload, dotted.split('.'), value);
  }
  function putUnlessSet(dotted: string | undefined, value: unknown): void {
    if (!textAt(payload, dotted)) put(dotted, value);
  }

  const { envelope } = profile;
  putUnlessSet(envelope.domain, view.build.domain);
  put(envelope.action, step.type);
  put(envelope.transaction_id, ids.transactionId);
  put(envelope.message_id, ids.messageId);
  put(envelope.timestamp, scope.now);
  for (const { name, id, uri } of profile.parties) {
    const address = addressOf(context, located, name);
    const chosen = name === view.mock_role ? view.mock_subscriber_id : undefined;
    // Outside Beckn, and in runs that earlier releases began, only the saved data has the participant's id.
    const saved = name === view.mock_role ? undefined : (scope.saved as JsonObject)[`${name.toLowerCase()}Id`];
    if (chosen) put(id, chosen);
    else putUnlessSet(id, knownIdOf(context, located, name) ?? saved ?? address.id);
    put(uri, address.uri);
  }
  return { payload, missing };
}
