import type { Step } from '@confer/protocol';
import { savedName } from '../catalog/runnable.js';
import { type Problem, scriptProblem } from '../checks/problems.js';
import type { FlowContext } from '../context.js';
import type { Saved } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { savedFrom } from '../payload/build.js';
import { matchesOf } from '../payload/paths.js';
import { runScript } from '../scripts/sandbox.js';
import { publishedStep } from './flow.js';
import { formsAfter, formUrlIn } from './forms.js';

/** All that a step saves from its payload, in any flow. A save whose script fails is skipped. */
export async function saveFrom(
  context: FlowContext,
  { run: { flow } }: Located,
  step: Step,
  payload: unknown,
): Promise<{ saved: Saved; problems: Problem[] }> {
  const saved = savedFrom(payload, step, flow.profile);
  const problems: Problem[] = [];
  const own = publishedStep(flow, step.key);
  if (!own) return { saved, problems };

  for (const save of own.saves) {
    const key = savedName(save.name);
    if ('path' in save) {
      saved.push({ key, values: matchesOf(payload, save.path), appends: key !== save.name });
    } else if (flow.published?.runsScripts) {
      const result = await runScript(context, { source: save.script, names: ['getSave'], args: [payload] });
      if ('failure' in result) problems.push(scriptProblem(`saveData.${save.name}`, step, result));
      else if (result.value !== undefined) saved.push({ key, values: [result.value], isSingle: true });
    }
  }
  for (const form of formsAfter(flow, step)) {
    const url = formUrlIn(payload, flow, step, form);
    if (url) saved.push({ key: form.key, values: [url] });
  }
  return { saved, problems };
}
