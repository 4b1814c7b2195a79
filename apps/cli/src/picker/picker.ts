// The library's prompt edits the query, and redraws the lines that change. It cannot follow a change of size, so each
// of those ends it, and another takes over on a clear screen.
import type { Key } from 'node:readline';
import { Prompt } from '@clack/core';
import type { Terminal } from '../terminal.js';
import { copy } from './clipboard.js';
import { frameOf } from './frame.js';
import { Screen } from './screen.js';
import type { PickerState, Row } from './state.js';

const PAGE_STEPS = 10;
const STEPS: Record<string, number> = { up: -1, down: 1, '^p': -1, '^n': 1, pageup: -PAGE_STEPS, pagedown: PAGE_STEPS };
const ACTING_KEYS = ['return', 'enter', '^r', '^o', '^y'];
const MENU_STEPS: Record<string, number> = { left: -1, up: -1, right: 1, down: 1, tab: 1 };

export type Choice =
  | { action: 'read' | 'resume'; row: Row }
  | { action: 'continue'; row: Row; agent: string }
  | { action: 'quit' | 'suspend' };

interface Options {
  terminal: Terminal;
  /** Those that a session can be continued in. */
  agents: string[];
  signal: AbortSignal;
}

class QueryPrompt extends Prompt<never> {
  get cursor(): number {
    return this._cursor;
  }
}

/** Shows the picker until the person has chosen, and leaves the terminal as it was. */
export async function choose(state: PickerState, { terminal, agents, signal }: Options): Promise<Choice> {
  const screen = new Screen(terminal);
  let choice: Choice | undefined;
  let round = new AbortController();
  const endRound = (): void => round.abort();

  let waitingKey: string | undefined;

  /** False for a key that is the line editor's. */
  function handle(key: string): boolean {
    // Someone who types and chooses in one go means what the search is about to find.
    const mustWait = ACTING_KEYS.includes(key) && state.isBusy && !state.menu;
    waitingKey = mustWait ? key : undefined;
    if (mustWait || choice) return true;
    const outcome = state.menu ? pressInMenu(state, key) : press(state, key, agents);
    if (typeof outcome === 'object') {
      choice = outcome;
      queueMicrotask(endRound);
    }
    return outcome !== 'typed';
  }

  function onKey(_: string | undefined, key: Key): void {
    // The line editor and the prompt get the same object next, and are to find a key that means nothing.
    if (handle(nameOf(key))) Object.assign(key, { name: 'unknown', ctrl: true, sequence: '' });
  }

  state.onChange = () => {
    if (waitingKey) handle(waitingKey);
    screen.redraw();
  };
  process.stdin.prependListener('keypress', onKey);
  process.stdout.on('resize', endRound);
  signal.addEventListener('abort', endRound);
  try {
    while (!choice && !signal.aborted) {
      round = new AbortController();
      screen.clear();
      const prompt: QueryPrompt = new QueryPrompt({
        output: screen,
        signal: round.signal,
        initialUserInput: state.query,
        render: () => draw(terminal, state, prompt.cursor),
      });
      prompt.on('userInput', (query) => state.setQuery(query));
      await prompt.prompt();
      // The prompt ends by itself only on Ctrl-C.
      if (!round.signal.aborted) break;
    }
    return choice ?? { action: 'quit' };
  } finally {
    process.stdin.off('keypress', onKey);
    process.stdout.off('resize', endRound);
    signal.removeEventListener('abort', endRound);
    state.onChange = () => {};
    screen.leave();
  }
}

function draw(terminal: Terminal, state: PickerState, cursor: number): string {
  const lines = frameOf(state, cursor, terminal.size);
  return lines.map((line) => line.map(({ text, style }) => terminal.paint(text, style)).join('')).join('\n');
}

function nameOf({ name = '', ctrl }: Key): string {
  return ctrl ? `^${name}` : name;
}

/** `typed` leaves the key to the line editor. */
function press(state: PickerState, key: string, agents: string[]): Choice | 'handled' | 'typed' {
  state.notice = '';
  if (key === 'escape' || key === '^c' || (key === '^d' && state.query === '')) return { action: 'quit' };
  if (key === '^z') return { action: 'suspend' };
  if (key in STEPS) state.move(STEPS[key] ?? 0);
  else if (key === 'tab') state.toggleScope();
  else if (ACTING_KEYS.includes(key)) return actOnChosen(state, key, agents);
  else return 'typed';
  return 'handled';
}

function actOnChosen(state: PickerState, key: string, agents: string[]): Choice | 'handled' {
  const row = state.chosen;
  if (!row) return 'handled';
  switch (key) {
    case '^r':
      return { action: 'resume', row };
    case '^y':
      copy(row.sessionId);
      state.notice = `Copied ${row.sessionId}`;
      return 'handled';
    case '^o':
      openMenu(state, row, agents);
      return 'handled';
    default:
      return { action: 'read', row };
  }
}

/** It opens at another agent than the session's own, since that one may have hit its limit. */
function openMenu(state: PickerState, row: Row, agents: string[]): void {
  const other = agents.findIndex((agent) => agent !== row.kind);
  if (agents.length === 0) state.notice = 'No agent that can be opened is installed.';
  else state.menu = { row, agents, position: Math.max(0, other) };
}

function pressInMenu(state: PickerState, key: string): Choice | 'handled' {
  const { menu } = state;
  if (!menu || key === '^c') return { action: 'quit' };
  const { row, agents, position } = menu;
  menu.position = (position + (MENU_STEPS[key] ?? 0) + agents.length) % agents.length;
  if (key === 'escape' || key === 'return') state.menu = undefined;
  return key === 'return' ? { action: 'continue', row, agent: agents[position] ?? '' } : 'handled';
}
