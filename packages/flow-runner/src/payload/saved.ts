// What a run keeps of each payload, for the templates and scripts of later steps.
import type { Profile, Step } from '@confer/protocol';
import { type Problem, scriptProblem } from '../checks/problems.js';
import type { FlowContext } from '../context.js';
import type { Saved } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { publishedStep } from '../published/flow.js';
import { formsAfter, formUrlIn } from '../published/forms.js';
import { runScript } from '../scripts/sandbox.js';
import { matchesOf, textAt } from './paths.js';
import { savedName } from './template.js';

/** All that a step saves from its payload, in any flow. A save whose script fails is skipped. */
export async function saveFrom(
  context: FlowContext,
  { run: { flow } }: Located,
  step: Step,
  payload: unknown,
): Promise<{ saved: Saved; problems: Problem[] }> {
  const saved = savedFromEnvelope(payload, flow.profile);
  for (const [name, path] of Object.entries(step.save ?? {})) saved.push(savedMatches(payload, name, path));
  const problems: Problem[] = [];
  const own = publishedStep(flow, step.key);
  if (!own) return { saved, problems };

  for (const save of own.saves) {
    if ('path' in save) {
      saved.push(savedMatches(payload, save.name, save.path));
    } else if (flow.published?.runsScripts) {
      const result = await runScript(context, { source: save.script, names: ['getSave'], args: [payload] });
      if ('failure' in result) problems.push(scriptProblem(`saveData.${save.name}`, step, result));
      else if (result.value !== undefined)
        saved.push({ key: savedName(save.name), values: [result.value], isSingle: true });
    }
  }
  for (const form of formsAfter(flow, step)) {
    const url = formUrlIn(payload, flow, step, form);
    if (url) saved.push({ key: form.key, values: [url] });
  }
  return { saved, problems };
}

function savedFromEnvelope(payload: unknown, { envelope, parties }: Profile): Saved {
  const places = [
    { key: 'latestMessage_id', path: envelope.message_id },
    ...parties.flatMap(({ name, id, uri }) => [
      { key: `${name.toLowerCase()}Id`, path: id },
      { key: `${name.toLowerCase()}Uri`, path: uri },
    ]),
  ];
  return places.flatMap(({ key, path }) => {
    const text = textAt(payload, path);
    return text ? { key, values: [text] } : [];
  });
}

function savedMatches(payload: unknown, name: string, jsonPath: string): Saved[number] {
  const key = savedName(name);
  return { key, values: matchesOf(payload, jsonPath), appends: key !== name };
}
