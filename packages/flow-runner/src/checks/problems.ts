import { shorten } from '@confer/host';
import type { FlowFinding, Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import type { ScriptFailure } from '../scripts/sandbox.js';

const MAX_PER_CALL = 20;

/** What a check has found. The participant's faults fail the run and the definition's only warn, unless it says otherwise. */
export interface Problem extends Pick<FlowFinding, 'code' | 'json_path' | 'message'> {
  source?: FlowFinding['source'];
  fails?: boolean;
  /** The code that a flow's validator refused with. */
  ownCode?: string;
}

export function failsRun({ config }: FlowContext, { source, fails }: Problem): boolean {
  if (source === 'definition') return fails ?? false;
  return (fails ?? true) && config.flows.validation === 'enforce';
}

export function recordProblems(
  context: FlowContext,
  located: Located,
  problems: readonly Problem[],
  about: Pick<FlowFinding, 'step_key' | 'action' | 'seq' | 'payload_id'>,
): void {
  if (problems.length === 0) return;
  const rowsOf = (some: readonly Problem[]): FlowFinding[] =>
    some.slice(0, MAX_PER_CALL).map(({ code, json_path, message, source = 'participant' }, at) => {
      const more =
        at === MAX_PER_CALL - 1 && some.length > MAX_PER_CALL ? ` (and ${some.length - MAX_PER_CALL} more)` : '';
      return { code, json_path, message: `${shorten(message, 500)}${more}`, source, ...about };
    });
  located.session.addTo(located, 'flow.found', {
    findings: rowsOf(problems.filter((problem) => failsRun(context, problem))),
    warnings: rowsOf(problems.filter((problem) => !failsRun(context, problem))),
  });
}

export function failureMessage(script: string, { key }: Step, cause: string): string {
  return `the ${script} script of step ${key} failed: ${cause}`;
}

/** For a script that the run can do without. One that had to be stopped fails the run all the same. */
export function scriptProblem(script: string, step: Step, { failure, hitLimit }: ScriptFailure): Problem {
  const message = failureMessage(script, step, failure);
  return { code: 'SCRIPT_FAILED', json_path: '$', message, source: 'definition', fails: hitLimit };
}
