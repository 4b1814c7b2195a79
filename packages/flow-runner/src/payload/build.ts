import { randomUUID } from 'node:crypto';
import { isForm } from '@confer/flow';
import { isTooDeep, type JsonObject } from '@confer/host';
import type { Profile, Step } from '@confer/protocol';
import { savedName } from '../catalog/runnable.js';
import type { FlowContext } from '../context.js';
import type { Saved } from '../journal/entries.js';
import { businessData, type Located } from '../journal/session.js';
import { formUrl } from '../receiver/urls.js';
import { addressOf, knownIdOf } from './parties.js';
import { concretePath, matchesOf, setAt, textAt } from './paths.js';
import { merged, render } from './template.js';

const MAX_OVERRIDES = 20;
const MAX_OVERRIDE_BYTES = 4096;

export interface Ids {
  transactionId: string;
  messageId: string;
}

/** What a template's references mean at this point of a run. */
function scopeOf(context: FlowContext, { session, run, attempt }: Located, ids: Ids, inputs: JsonObject): JsonObject {
  const all = businessData(attempt);
  const forms = run.flow.sequence.filter(({ type }) => isForm(type));
  return {
    inputs,
    all,
    saved: Object.fromEntries(
      Object.entries(all).map(([key, value]) => [key, Array.isArray(value) ? value[0] : value]),
    ),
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
  const put = (dotted: string | undefined, value: unknown): unknown =>
    dotted && setAt(payload, dotted.split('.'), value);
  const putUnlessSet = (dotted: string | undefined, value: unknown): unknown =>
    textAt(payload, dotted) ?? put(dotted, value);

  const { envelope } = profile;
  putUnlessSet(envelope.domain, view.build.domain);
  put(envelope.action, step.type);
  put(envelope.transaction_id, ids.transactionId);
  put(envelope.message_id, ids.messageId);
  put(envelope.timestamp, scope.now);
  for (const { name, id, uri } of profile.parties) {
    const address = addressOf(context, located, name);
    const chosen = name === view.mock_role ? view.mock_subscriber_id : undefined;
    const saved = name === view.mock_role ? undefined : (scope.saved as JsonObject)[`${name.toLowerCase()}Id`];
    if (chosen) put(id, chosen);
    else putUnlessSet(id, knownIdOf(context, located, name) ?? saved ?? address.id);
    put(uri, address.uri);
  }
  return { payload, missing };
}

/** Patches a payload. With any problem it is spoilt, and must not be sent. */
export function applyOverrides(
  payload: JsonObject,
  overrides: JsonObject,
  { envelope }: Profile,
): { path: string; reason: string }[] {
  const entries = Object.entries(overrides);
  if (entries.length > MAX_OVERRIDES) return [{ path: '$', reason: `at most ${MAX_OVERRIDES} overrides are allowed` }];
  const transactionId = textAt(payload, envelope.transaction_id);
  function faultIn(path: string, value: unknown): string | undefined {
    const steps = concretePath(path);
    if (!steps || steps.length > 32) return 'must name one place, such as $.message.items[0].id';
    if (isTooDeep(value, 32) || Buffer.byteLength(JSON.stringify(value) ?? '') > MAX_OVERRIDE_BYTES) {
      return `the value may be at most ${MAX_OVERRIDE_BYTES} bytes, and 32 levels deep`;
    }
    const wasIntact = textAt(payload, envelope.transaction_id) === transactionId;
    if (!setAt(payload, steps, value)) return 'the payload has no object or list there';
    return wasIntact && textAt(payload, envelope.transaction_id) !== transactionId
      ? 'the transaction id cannot be changed'
      : undefined;
  }
  return entries.flatMap(([path, value]) => {
    const reason = faultIn(path, value);
    return reason ? { path, reason } : [];
  });
}

/** The values that a step takes from its payload, each as the list of its matches. */
export function savedFrom(payload: unknown, step: Step, { envelope, parties }: Profile): Saved {
  const inEnvelope = [
    ['latestMessage_id', envelope.message_id],
    ...parties.flatMap(({ name, id, uri }) => [
      [`${name.toLowerCase()}Id`, id],
      [`${name.toLowerCase()}Uri`, uri],
    ]),
  ];
  return [
    ...inEnvelope.flatMap(([key = '', path]) =>
      textAt(payload, path) ? { key, values: [textAt(payload, path)] } : [],
    ),
    ...Object.entries(step.save ?? {}).map(([key, path]) => ({
      key: savedName(key),
      values: matchesOf(payload, path),
      appends: key !== savedName(key),
    })),
  ];
}
