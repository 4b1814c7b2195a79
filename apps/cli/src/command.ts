import type { Confer, ConferOptions } from '@confer/core';
import { ConferError } from '@confer/protocol';
import type { Terminal } from './terminal.js';

export interface Flag {
  /** `number` is a whole number from 1 up, and `list` may be given several times. */
  type: 'boolean' | 'string' | 'number' | 'list';
  about: string;
  /** What the help calls the value. */
  value?: string;
  short?: string;
  aliases?: readonly string[];
  /** Flags that this one undoes when it comes later. */
  overrides?: readonly string[];
  /** The heading that the help puts it under. */
  heading?: string;
}

export type Flags = Record<string, Flag>;

type ValueOf = { boolean: true; string: string; number: number; list: string[] };
export type Values<F extends Flags> = { [Name in keyof F]?: ValueOf[F[Name]['type']] };

export interface Invocation<F extends Flags = Flags> {
  flags: Values<F> & { json?: true };
  words: string[];
  confer: Confer;
  terminal: Terminal;
  /** Another Confer on the same home, for a command that needs other options. It closes that itself. */
  connect(options: Partial<ConferOptions> & { demo?: boolean }): Confer;
  /** A command line that works when pasted, in the same mode as this one. */
  suggest(...words: string[]): string;
  /** All that the help shows, by name. */
  commands: Record<string, Registration>;
}

export interface Command<F extends Flags = Flags> {
  /** Each form, without the command's name. */
  usage: string[];
  flags: F;
  /** The most words that it takes beside flags. None by default. */
  maxWords?: number;
  examples?: string[];
  /** Whether these flags allow nothing that the operation's schema would refuse, so it need not wait for that to load. */
  checksItsInput?(flags: Values<F>, words: string[]): boolean;
  run(invocation: Invocation<F>): Promise<void>;
}

export interface Registration {
  summary: string;
  /** The executable that runs this command directly. */
  alias?: string;
  load(): Promise<Command>;
}

export function defineCommand<const F extends Flags>(command: Command<F>): Command {
  return command as Command;
}

/** The same flags, under a heading of their own in the help. */
export function under<const F extends Flags>(heading: string, flags: F): F {
  return Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, { ...flag, heading }])) as F;
}

export function usageError(message: string, hint?: string): ConferError {
  return new ConferError('validation_error', message, { hint });
}

export function required(word: string | undefined, what: string): string {
  if (word?.trim()) return word;
  throw usageError(`${what} is missing`);
}
