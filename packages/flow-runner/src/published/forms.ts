// A form's URL travels in the payload before it. Most configs do not say where.
import { isForm } from '@confer/flow';
import { type JsonObject, valueAt } from '@confer/host';
import type { Step } from '@confer/protocol';
import { concretePath, matchesOf, type Path, placesOf, setAt } from '../payload/paths.js';
import { type PlayableFlow, publishedStep } from './flow.js';

/** The one placeholder of a config's `formHtml`. */
export const ACTION_TAG = /<%[=-]\s*actionUrl\s*%>/g;

const ANY_FORM_URL = '$..form.url';

/** The forms that follow a step at once. */
export function formsAfter({ sequence }: PlayableFlow, step: Step): Step[] {
  const later = sequence.slice(sequence.findIndex(({ key }) => key === step.key) + 1);
  const end = later.findIndex(({ type }) => !isForm(type));
  return later.slice(0, end < 0 ? undefined : end);
}

/** Replaces the sample's URLs, which lead to ONDC's own hosts. */
export function writeFormUrls(
  payload: JsonObject,
  flow: PlayableFlow,
  step: Step,
  urlOf: (form: Step) => string,
): void {
  for (const [index, form] of formsAfter(flow, step).entries()) {
    const named = savedPathOf(flow, step, form);
    const places = [
      ...(named ? placesOf(payload, named) : []),
      ...(index === 0 ? placesOf(payload, ANY_FORM_URL) : []),
    ];
    for (const place of places) setAt(payload, place, urlOf(form));
    if (places.length > 0) continue;
    const single = named && concretePath(named);
    if (!single || !setAt(payload, single, urlOf(form))) setAt(payload, usualPlace(step, index), urlOf(form));
  }
}

export function formUrlIn(payload: unknown, flow: PlayableFlow, step: Step, form: Step): string | undefined {
  const named = savedPathOf(flow, step, form);
  const index = formsAfter(flow, step).indexOf(form);
  const found = [
    ...(named ? matchesOf(payload, named) : []),
    valueAt(payload, usualPlace(step, index)),
    ...matchesOf(payload, ANY_FORM_URL),
  ];
  return found.find((url) => typeof url === 'string');
}

function savedPathOf(flow: PlayableFlow, step: Step, form: Step): string | undefined {
  const formName = publishedStep(flow, form.key)?.actionId;
  const save = publishedStep(flow, step.key)?.saves.find(({ name }) => name === formName);
  return save && 'path' in save ? save.path : undefined;
}

/** Beckn gives each item at most one form. */
function usualPlace({ type }: Step, item: number): Path {
  const holder = type === 'on_search' ? ['catalog', 'providers', 0] : ['order'];
  return ['message', ...holder, 'items', item, 'xinput', 'form', 'url'];
}
