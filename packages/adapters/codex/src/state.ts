import { hashText } from '@confer/adapter-kit';
import { initialUsageState, type UsageState } from './usage.js';

/** What is remembered between records. It goes into checkpoints, so texts are held as hashes. */
export type State = {
  usage: UsageState;
  /** Each text is saved as an event and as a response item. Events hold nothing injected, so they are preferred. */
  hasTextEvents: boolean;
  /** A prompt's response item was the last record, so its event is due. */
  promptIsDue: boolean;
  /** The last text that was shown, since some are written in two forms. */
  lastText: { form: string; hash: number } | null;
  /** The objective of the goal in force, which codex repeats in every turn. */
  goal: number | null;
  /** During a review, the prompts are the ones that codex wrote for its reviewer. */
  isReviewing: boolean;
  /** The current turn is the parent's, copied into a sub-agent's file. */
  isInherited: boolean;
  /** The calls of `request_user_input` that wait for their answer. */
  openQuestions: string[];
};

export function initialState(): State {
  return {
    usage: initialUsageState(),
    hasTextEvents: false,
    promptIsDue: false,
    lastText: null,
    goal: null,
    isReviewing: false,
    isInherited: false,
    openQuestions: [],
  };
}

/** Notes a text, and tells whether it only repeats the one before it in another kind of record. */
export function isSecondForm(state: State, form: string, role: 'user' | 'assistant', text: string): boolean {
  const hash = hashText(`${role}:${text.trim().replace(/^\/goal /, '')}`);
  const repeats = hash === state.lastText?.hash && form !== state.lastText.form;
  state.lastText = repeats ? null : { form, hash };
  return repeats;
}
