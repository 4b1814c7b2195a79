// All output passes through here, so that no transcript's control characters reach the terminal.
import { builtInAdapters, type Progress } from '@confer/core';
import { callerOf, isTerminal, messageOf, withoutControls, writeOutput } from '@confer/host';
import type { Pager, PagerOptions } from './pager.js';

const STDOUT = 1;
const STDERR = 2;
const BUFFER_CHARACTERS = 64 * 1024;
const PROGRESS_DELAY_MS = 400;
const PROGRESS_INTERVAL_MS = 80;
const BAR_WIDTH = 20;
const STYLES = { bold: '1', dim: '2', accent: '1;36', highlight: '1;33', good: '32', bad: '31', chosen: '7' };

export type Style = keyof typeof STYLES;

export interface Span {
  text: string;
  style?: Style;
}

export class Terminal {
  readonly isInteractive = isTerminal(STDOUT);
  /** A person can answer: there is a keyboard, and a screen that can be drawn on. */
  readonly canPrompt = this.isInteractive && isTerminal(0) && process.env.TERM !== 'dumb' && !isRunByAgent();
  readonly #hasColour = this.isInteractive && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  readonly #hasProgress = isTerminal(STDERR) && process.env.TERM !== 'dumb';
  #pending = '';
  #nextProgressAt = process.uptime() * 1000 + PROGRESS_DELAY_MS;
  #isThrottled = true;
  #showsProgress = false;
  #pager: Pager | undefined;
  #heldNotes = '';

  write(text: string, style?: Style): void {
    this.#queue(this.paint(text, style));
  }

  /** The text as it would be written, for a caller that draws the screen itself. */
  paint(text: string, style?: Style): string {
    const safe = withoutControls(text);
    return safe && style && this.#hasColour ? `\x1b[${STYLES[style]}m${safe}\x1b[0m` : safe;
  }

  spans(spans: readonly Span[]): void {
    for (const { text, style } of spans) this.write(text, style);
    this.line();
  }

  line(text = '', style?: Style): void {
    this.write(text, style);
    this.#queue('\n');
  }

  /** For a program that needs every character, as `git apply` does. Never for a terminal. */
  exactly(text: string): void {
    this.#queue(this.isInteractive ? withoutControls(text) : text);
  }

  json(value: unknown, indent?: number): void {
    this.jsonText(`${JSON.stringify(value, undefined, indent)}\n`);
  }

  /** JSON leaves some controls unescaped. Escaping them changes nothing for a parser. */
  jsonText(text: string): void {
    this.#queue(escapeControls(text));
  }

  /** A line on stderr. */
  note(text: string): void {
    this.finish();
    const line = `${withoutControls(text)}\n`;
    if (this.#pager?.isOpen) this.#heldNotes += line;
    else send(STDERR, line);
  }

  warn(warnings: readonly string[]): void {
    for (const warning of warnings) this.note(`note: ${warning}`);
  }

  /** Shows nothing for work that is over before a person would notice it. */
  readonly progress = ({ stage, done = 0, total, milestone }: Progress): void => {
    if (milestone) {
      this.note(stage);
      return;
    }
    if (this.#pager?.isOpen) return;
    if (!this.#hasProgress || (this.#isThrottled && process.uptime() * 1000 < this.#nextProgressAt)) return;
    this.#nextProgressAt = process.uptime() * 1000 + PROGRESS_INTERVAL_MS;
    const line = withoutControls(stage) + (total ? ` ${progressBar(done, total)}` : '...');
    // Of a line that wraps, only the last row could be erased.
    send(STDERR, `\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    this.#showsProgress = true;
  };

  /** For work that reports seldom and then waits long: every report is shown. */
  expectWait(): void {
    this.#isThrottled = false;
  }

  /** Undefined when there is nobody to ask. */
  async confirm(question: string): Promise<boolean | undefined> {
    if (!isTerminal(0)) return undefined;
    this.finish();
    send(STDERR, `${withoutControls(question)} [y/N] `);
    const { createInterface } = await import('node:readline');
    const lines = createInterface({ input: process.stdin, terminal: false });
    const { value = '' } = await lines[Symbol.asyncIterator]().next();
    lines.close();
    return /^\s*y(es)?\s*$/i.test(value);
  }

  /** The size of the screen. Asking for it loads Node's streams, so ask only where `isInteractive`. */
  get size(): { columns: number; rows: number } {
    // A pseudo-terminal that nobody has sized says 0.
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  /** Shows what `print` writes in the user's pager, if a person is reading and it is more than a screenful. */
  async paged(print: () => void | Promise<void>, options: PagerOptions = {}): Promise<void> {
    if (!this.canPrompt || this.#pager) return print();
    const { Pager } = await import('./pager.js');
    this.finish();
    const pager = new Pager({ ...this.size, ...options }, (text) => send(STDOUT, text));
    this.#pager = pager;
    try {
      await print();
    } finally {
      this.finish();
      await pager.close();
      this.#pager = undefined;
      send(STDERR, this.#heldNotes);
      this.#heldNotes = '';
    }
  }

  /** Waits while the pager is behind, which bounds memory. False once the reader has left it. */
  async wantsMore(): Promise<boolean> {
    if (!this.#pager) return true;
    this.finish();
    return this.#pager.wantsMore();
  }

  /** Clears the progress line and writes out what is queued. */
  finish(): void {
    if (this.#showsProgress) send(STDERR, '\r\x1b[K');
    this.#showsProgress = false;
    if (this.#pager) this.#pager.write(this.#pending);
    else send(STDOUT, this.#pending);
    this.#pending = '';
  }

  #queue(text: string): void {
    this.#pending += text;
    if (this.#pending.length > BUFFER_CHARACTERS) this.finish();
  }
}

function progressBar(done: number, total: number): string {
  const filled = '#'.repeat(Math.round((done / total) * BAR_WIDTH));
  return `[${filled.padEnd(BAR_WIDTH, '.')}] ${done}/${total}`;
}

function escapeControls(json: string): string {
  return json.replace(
    /[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function send(descriptor: typeof STDOUT | typeof STDERR, text: string): void {
  try {
    const hasReader = writeOutput(descriptor, text);
    if (!hasReader && descriptor === STDOUT) process.exit(0);
  } catch (error) {
    if (descriptor === STDERR) return;
    send(STDERR, `confer: cannot write the output: ${messageOf(error)}\n`);
    process.exit(1);
  }
}

/** Some agents give their commands a pseudo-terminal, where a pager or a picker would wait for ever. */
function isRunByAgent(): boolean {
  const { env } = process;
  return Boolean(env.CONFER_SESSION_ID) || builtInAdapters.some((adapter) => callerOf([adapter], { home: '', env }));
}
