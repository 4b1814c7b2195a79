// One of ONDC's published flows is an ordinary definition, with what its mock config adds under `published`.
// A run pins all of it in the journal, so this is a stored format: add to it, and change nothing.
import { type JsonObject, valueAt } from '@confer/host';
import type { Flow, FlowConfig } from '@confer/protocol';

/** Enough to list a flow, and to say who can play it. */
interface PublishedOutline {
  /** The keys of the steps whose payload a script makes. */
  generatedSteps: string[];
  /** The keys of the steps that have nothing to make a payload or a form from. */
  emptySteps: string[];
  runsScripts: boolean;
}

export interface Published extends PublishedOutline {
  steps: Record<string, PublishedStep>;
  /** The source that each `generate` is run after. */
  helpers: string;
  api?: Api;
  about: Pick<FlowConfig, 'meta' | 'helper_lib_bytes' | 'validation_lib_bytes' | 'total_bytes'>;
}

export interface PublishedStep {
  /** Its name in the config. A step's key differs from it only where the config uses a name again. */
  actionId: string;
  /** The key of the step whose message id it goes under. */
  request?: string;
  sample: JsonObject;
  /** Sources. One that would change nothing is left out. */
  scripts: { generate?: string; validate?: string; requirements?: string };
  saves: ({ name: string; path: string } | { name: string; script: string })[];
  /** Where in the payload each input belongs, as a JSONPath. */
  places: { name: string; path: string }[];
  formHtml?: string;
  about: Pick<FlowConfig['steps'][number], 'has' | 'input_names' | 'examples_count'>;
}

/** The part of a build's OpenAPI document that describes requests. */
export interface Api {
  draft: '4' | '2020-12';
  document: JsonObject;
}

export type Outline = Flow & { published?: PublishedOutline };
export type PlayableFlow = Flow & { published?: Published };

export function publishedStep(flow: PlayableFlow, key: string | undefined): PublishedStep | undefined {
  return key === undefined ? undefined : (valueAt(flow.published?.steps, [key]) as PublishedStep | undefined);
}

export function withScripts<T extends Outline>(flow: T, isAllowed: boolean | undefined): T {
  return flow.published && isAllowed ? { ...flow, published: { ...flow.published, runsScripts: true } } : flow;
}

export function outlineOf(flow: PlayableFlow): Outline {
  if (!flow.published) return flow;
  const { generatedSteps, emptySteps, runsScripts } = flow.published;
  const sequence = flow.sequence.map(({ key, type, owner }) => ({ key, type, owner }));
  return { ...flow, sequence, published: { generatedSteps, emptySteps, runsScripts } };
}
