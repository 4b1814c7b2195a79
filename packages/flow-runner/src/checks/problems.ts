import { shorten } from '@confer/host';
import type { FlowFinding, Step } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import { limits } from '../limits.js';
import type { ScriptFailure } from '../scripts/sandbox.js';

/** What a check has found. The participant's faults fail the run and the definition's only warn, unless it says otherwise. */
export interface Problem extends Pick<FlowFinding, 'code' | 'json_path' | 'message'> {
  source?: FlowFinding['source'];
  fails?: boolean;
  /** The code that a flow's validator refused with. */
  ownCode?: string;
}

/** A fault that fails the participant, unless the checks are advisory. */
export function isParticipantsFault({ source, fails = true }: Problem): boolean {
  return source !== 'definition' && fails;
}

export function failsRun({ config }: FlowContext, problem: Problem): boolean {
  if (problem.source === 'definition') return problem.fails ?? false;
  return isParticipantsFault(problem) && config.flows.validation === 'enforce';
}

type Place = Pick<FlowFinding, 'step_key' | 'action' | 'seq' | 'payload_id'>;

export function recordProblems(
  context: FlowContext,
  located: Located,
  problems: readonly Problem[],
  place: Place,
): void {
  if (problems.length === 0) return;
  const failing = problems.filter((problem) => failsRun(context, problem));
  const others = problems.filter((problem) => !failsRun(context, problem));
  located.session.addTo(located, 'flow.found', { findings: rowsOf(failing, place), warnings: rowsOf(others, place) });
}

/** The last row says how many were left out. */
function rowsOf(problems: readonly Problem[], place: Place): FlowFinding[] {
  const rows = problems.slice(0, limits.findingsPerCall).map(({ code, json_path, message, source = 'participant' }) => {
    return { code, json_path, message: shorten(message, 500), source, ...place };
  });
  const last = rows.at(-1);
  if (last && problems.length > rows.length) last.message += ` (and ${problems.length - rows.length} more)`;
  return rows;
}

export function failureMessage(script: string, { key }: Step, cause: string): string {
  return `the ${script} script of step ${key} failed: ${cause}`;
}

/** For a script that the run can do without. One that had to be stopped fails the run all the same. */
export function scriptProblem(script: string, step: Step, { failure, hitLimit }: ScriptFailure): Problem {
  const message = failureMessage(script, step, failure);
  return { code: 'SCRIPT_FAILED', json_path: '$', message, source: 'definition', fails: hitLimit };
}
