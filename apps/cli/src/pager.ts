// Output is held back until it is longer than the screen. Only then does the pager start, so short output is
// printed plainly whatever the pager is, and a long session is read only as far as the person scrolls.
import { type ChildProcess, spawn } from 'node:child_process';
import { canRunLine } from '@confer/host/desktop';
import { widthOf } from './columns.js';

export interface PagerOptions {
  /** For a caller that draws over the screen afterwards: even short output waits for the reader. */
  keepsOpen?: boolean;
  /** A pattern for the line to open at. Only `less` is told of it. */
  startAt?: string;
}

/** What the shell's prompt takes of the screen afterwards. */
const PROMPT_ROWS = 2;

export class Pager {
  readonly #options: PagerOptions & { columns: number };
  readonly #print: (text: string) => void;
  #freeRows: number;
  #held = '';
  #hasDecided = false;
  #child: ChildProcess | undefined;
  #exited: Promise<void> | undefined;
  #hasReader = true;

  /** `print` writes straight to the screen. */
  constructor(options: PagerOptions & { columns: number; rows: number }, print: (text: string) => void) {
    this.#options = options;
    this.#print = print;
    this.#freeRows = options.keepsOpen ? 0 : options.rows - PROMPT_ROWS;
  }

  get isOpen(): boolean {
    return this.#child !== undefined;
  }

  write(text: string): void {
    if (this.#hasDecided) {
      this.#pass(text);
      return;
    }
    this.#held += text;
    this.#freeRows -= rowsOf(text, this.#options.columns);
    if (this.#freeRows >= 0) return;
    this.#start();
    this.#release();
  }

  async wantsMore(): Promise<boolean> {
    const input = this.#child?.stdin;
    if (!input?.writableNeedDrain || !this.#hasReader) return this.#hasReader;
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        input.off('drain', wake).off('close', wake);
        resolve();
      };
      input.on('drain', wake).on('close', wake);
    });
    return this.#hasReader;
  }

  /** Resolves when the reader has left. */
  async close(): Promise<void> {
    if (!this.#hasDecided) this.#release();
    this.#child?.stdin?.end();
    await this.#exited;
  }

  #release(): void {
    this.#hasDecided = true;
    this.#pass(this.#held);
    this.#held = '';
  }

  #pass(text: string): void {
    if (!this.#child) this.#print(text);
    else if (this.#hasReader) this.#child.stdin?.write(text);
  }

  #start(): void {
    const command = pagerCommand();
    if (!command) return;
    // Without the second, cmd.exe would take a pager from the current directory first.
    const env = { ...process.env, LESS: lessOptions(this.#options), NoDefaultCurrentDirectoryInExePath: '1' };
    const child = spawn(command, { shell: true, stdio: ['pipe', 'inherit', 'inherit'], env });
    // Ctrl-C belongs to the pager. Were Confer to end on it, the shell would draw its prompt over the page.
    const ignore = (): void => {};
    process.on('SIGINT', ignore);
    child.stdin.on('error', () => {
      this.#hasReader = false;
    });
    this.#exited = new Promise<void>((resolve) => child.on('close', resolve).on('error', resolve)).then(() => {
      this.#hasReader = false;
      process.off('SIGINT', ignore);
    });
    this.#child = child;
  }
}

export function hasPager(): boolean {
  return pagerCommand() !== undefined;
}

/** Undefined where paging is turned off, or the pager is not installed. */
function pagerCommand(): string | undefined {
  const command = (process.env.CONFER_PAGER ?? process.env.PAGER ?? 'less').trim();
  if (command === '' || command === 'cat') return undefined;
  return canRunLine(command, { home: '', env: process.env }) ? command : undefined;
}

/** The user's own options, with colours passed through. */
function lessOptions({ keepsOpen, startAt }: PagerOptions): string {
  const own = process.env.LESS ?? (keepsOpen ? '' : '-X');
  return [own, '-R', keepsOpen && '-+F', startAt && `+/${startAt}`].filter(Boolean).join(' ');
}

function rowsOf(text: string, columns: number): number {
  const lines = text.split('\n');
  const wrapped = lines.map((line) => Math.floor(Math.max(0, widthOf(line) - 1) / columns));
  return wrapped.reduce((sum, extra) => sum + extra, lines.length - 1);
}
