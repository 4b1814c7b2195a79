// Updates have no ids. A rewind names the number of the prompt that it goes back to, so the prompts are counted.
import type { Link } from '@confer/adapter-kit';
import type { Update } from './records.js';

export type LinkState = {
  /** The `promptIndex` of each prompt on the active branch. */
  prompts: number[];
  /** The last update was a piece of a prompt. */
  inPrompt: boolean;
  /** Once prompts are numbered, a message with no number was typed during a turn, and starts none. */
  isNumbered: boolean;
};

export function linkOf(
  { sessionUpdate, _meta, target_prompt_index: target }: Update,
  state: LinkState,
): Link | undefined {
  const { prompts, inPrompt: wasInPrompt } = state;
  const number = _meta?.promptIndex;
  const isMessage = sessionUpdate === 'user_message_chunk' && !_meta?.hostTurn;
  if (isMessage && number !== undefined) state.isNumbered = true;
  state.inPrompt = isMessage && (number !== undefined || !state.isNumbered);
  if (state.inPrompt) {
    const last = prompts.at(-1) ?? -1;
    const continuesPrompt = wasInPrompt && (number === undefined || number === last);
    if (continuesPrompt) return undefined;
    prompts.push(number ?? last + 1);
    return { type: 'turn' };
  }
  if (sessionUpdate !== 'rewind_marker' || target === undefined) return undefined;
  state.prompts = prompts.filter((index) => index < target);
  return { type: 'undo', turns: prompts.length - state.prompts.length };
}
