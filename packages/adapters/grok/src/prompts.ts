// Tells what a person typed from what grok wraps around it, or sends in their name.
import type { ReadEvent } from '@confer/adapter-kit';
import type { Block, Update } from './records.js';
import { planFeedbackIn } from './typed-in-results.js';

/** The frame of a message that was typed during a turn, or after interrupting one. */
const FRAME = /^The user (sent a message while you were working|interrupted the previous turn):\s*<user_query>/;
const INJECTED = /^\s*(<(system-reminder|monitor-event|skill_information|user_info)[ >]|\d+ monitor events from )/;
const PLAN_APPROVAL = 'The user approved the plan. Implement the plan in plan.md.';
const GOAL = /^\s*<system-reminder>\s*A goal has been set: /;
const GOAL_RULES = /\n\nYou are working directly on this goal|<\/system-reminder>/;
const COMMAND_WITH_WORDS = /^\/\S+\s+\S/;

/** The events of a `user_message_chunk` that is more or less than typed text. Undefined for an ordinary one. */
export function specialPromptEvents({ _meta }: Update, block: Block): ReadEvent[] | undefined {
  const { text = '' } = block;
  const { bash_command: command, displayText, displayAsCron } = block._meta ?? {};
  if (command !== undefined) return [{ type: 'shell', text: `!${command}` }];
  if (_meta?.hideFromScrollback || displayAsCron) return [{ type: 'context', text }];
  if (displayText) return typedWithin(displayText, text);
  // A host turn is a command that grok carried out itself. Only its arguments can say something.
  if (_meta?.hostTurn) return COMMAND_WITH_WORDS.test(text) ? typedWithin(text, text) : [{ type: 'context', text }];
  return wrappedPromptEvents(text);
}

/** The events of a prompt in grok's own wording. Undefined for any other text. */
export function wrappedPromptEvents(text: string): ReadEvent[] | undefined {
  if (GOAL.test(text)) {
    const [objective] = text.replace(GOAL, '').split(GOAL_RULES, 1);
    return typedWithin(`/goal ${objective}`, text);
  }
  if (INJECTED.test(text) || text === PLAN_APPROVAL) return [{ type: 'context', text }];
  if (isFramed(text)) {
    const query = queryIn(text);
    return typedWithin(planFeedbackIn(query) ?? query, text);
  }
  const feedback = planFeedbackIn(text);
  return feedback === undefined ? undefined : typedWithin(feedback, text);
}

export function isFramed(text: string): boolean {
  return FRAME.test(text);
}

/** What stands between the `<user_query>` tags, or all of a text that has none. */
export function queryIn(text: string): string {
  const start = text.indexOf('<user_query>');
  if (start < 0) return text;
  const end = text.lastIndexOf('</user_query>');
  return text.slice(start + '<user_query>'.length, end < 0 ? undefined : end).trim();
}

/** The typed words as the message, and the form that the model got as a detail. */
export function typedWithin(typed: string, stored: string): ReadEvent[] {
  const message: ReadEvent = { type: 'text', role: 'user', text: typed };
  const isWhole = typed.trim() === stored.replace(/<\/?user_query>/g, '').trim();
  return isWhole ? [message] : [message, { type: 'context', text: stored }];
}
