// An answer to a question, and the reason for refusing a tool or a plan, are saved only inside the tool's result.

const ANSWER = /^User (?:responded|selected):\s/;
const PLAN_FEEDBACK = 'Plan not approved. User feedback:';
const PLAN_TRAILER = 'Please update the plan based on this feedback and try again.';
const REFUSAL = 'The user rejected this tool call. User feedback:';

/** The tools whose result is a person's answer. */
export const ASKING_TOOLS = new Set(['ask_user', 'exit_plan_mode']);

/** What a person gave in answer to one of the `ASKING_TOOLS`. */
export function answerIn(result: string): string | undefined {
  if (result.startsWith(PLAN_FEEDBACK)) return result.slice(PLAN_FEEDBACK.length).replace(PLAN_TRAILER, '');
  return ANSWER.test(result) ? result.replace(ANSWER, '') : undefined;
}

export function refusalReasonIn(error: string): string | undefined {
  return error.startsWith(REFUSAL) ? error.slice(REFUSAL.length) : undefined;
}
