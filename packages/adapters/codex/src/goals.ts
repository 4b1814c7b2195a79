// `/goal` leaves no prompt. Its objective shows in a status event, and in the text that wakes the model for each turn.
import { hashText, type ReadEvent } from '@confer/adapter-kit';
import type { Payload } from './records.js';
import { isSecondForm, type State } from './state.js';

const WAKE_UP = /^\s*<(codex_internal_context source="goal"|goal_context)>/;
const OBJECTIVE_TAG = /<\/?(?:untrusted_)?objective>/;

export function goalUpdateEvents({ goal, turnId }: Payload, state: State): ReadEvent[] {
  if (!goal?.objective) return [];
  if (goal.status === 'complete') {
    state.goal = null;
    return [];
  }
  // Only the agent changes a goal as part of a turn.
  if (turnId) noteGoal(goal.objective, state);
  return typedGoal(goal.objective, state);
}

export function goalWakeUpEvents(text: string, state: State): ReadEvent[] {
  const escaped = WAKE_UP.test(text) ? text.split(OBJECTIVE_TAG, 2)[1] : undefined;
  if (!escaped) return [];
  return typedGoal(escaped.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'), state);
}

/** Remembers the goal in force, so that its repeats are not taken for a person's command. */
export function noteGoal(objective: string, state: State): void {
  state.goal = hashText(objective.trim());
}

function typedGoal(objective: string, state: State): ReadEvent[] {
  const previous = state.goal;
  noteGoal(objective, state);
  if (state.goal === previous || isSecondForm(state, 'goal', 'user', objective)) return [];
  return [{ type: 'text', role: 'user', text: `/goal ${objective.trim()}` }];
}
