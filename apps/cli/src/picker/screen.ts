import { writeSync } from 'node:fs';
import { Writable } from 'node:stream';
import { attempt } from '@confer/host';
import type { Terminal } from '../terminal.js';

const ENTER = '\x1b[?1049h';
const LEAVE = '\x1b[0m\x1b[?25h\x1b[?1049l';
const CLEAR = '\x1b[H\x1b[2J';
/** Between these, a terminal holds back its drawing, so a frame does not flicker. */
const BEGIN_UPDATE = '\x1b[?2026h';
const END_UPDATE = '\x1b[?2026l';

/** The terminal's second screen, as a stream that a prompt can draw on. The first comes back however the process ends. */
export class Screen extends Writable {
  #pending = ENTER;
  #isOpen = true;

  constructor(readonly terminal: Terminal) {
    super({ decodeStrings: false });
    process.once('exit', this.leave);
  }

  get columns(): number {
    return this.terminal.size.columns;
  }

  get rows(): number {
    return this.terminal.size.rows;
  }

  clear(): void {
    this.write(CLEAR);
  }

  /** A prompt draws again when its output says that it was resized, and has no other way to be asked. */
  redraw(): void {
    this.emit('resize');
  }

  readonly leave = (): void => {
    this.#isOpen = false;
    process.off('exit', this.leave);
    // A terminal that has hung up takes nothing more.
    attempt(() => writeSync(process.stdout.fd, LEAVE));
  };

  override _write(text: string, _: string, done: () => void): void {
    this.#pending += text;
    queueMicrotask(() => {
      if (this.#isOpen && this.#pending) process.stdout.write(BEGIN_UPDATE + this.#pending + END_UPDATE);
      this.#pending = '';
    });
    done();
  }
}
