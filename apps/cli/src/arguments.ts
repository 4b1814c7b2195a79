import { parseArgs } from 'node:util';
import { type Command, type Flag, type Flags, usageError, type Values } from './command.js';
import { closestWord } from './spelling.js';

/** The flags of a command, with those that every command takes. */
export function flagsOf({ flags }: Command): Flags {
  return { ...flags, json: { type: 'boolean', about: 'Print JSON, for failures too' } };
}

export function parseArguments(args: string[], command: Command): { flags: Values<Flags>; words: string[] } {
  const known = flagsOf(command);
  const options = Object.entries(known).map(([name, { type, short }]) => [
    name,
    { type: type === 'boolean' ? 'boolean' : 'string', ...(short && { short }) },
  ]);
  // Checked here rather than by Node, whose messages speak to programmers.
  const { tokens, positionals } = parseArgs({
    args,
    options: Object.fromEntries(options),
    strict: false,
    tokens: true,
  });

  const flags: Values<Flags> = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const [name = '', flag] =
      Object.entries(known).find(([main, { aliases }]) => main === token.name || aliases?.includes(token.name)) ?? [];
    if (!flag) throw unknownFlag(args[token.index] ?? token.rawName, known, command);
    const isAnotherFlag = !token.inlineValue && token.value?.startsWith('--') && token.value.slice(2) in known;
    for (const undone of flag.overrides ?? []) delete flags[undone];
    flags[name] = flagValue(token.rawName, flag, isAnotherFlag ? undefined : token.value, flags[name]);
  }
  const { maxWords = 0 } = command;
  if (positionals.length > maxWords) {
    const hint = maxWords > 0 ? 'put quotes around a name that has spaces' : undefined;
    throw usageError(`unexpected argument "${positionals[maxWords]}"`, hint);
  }
  return { flags, words: positionals };
}

function flagValue(name: string, { type }: Flag, value: string | undefined, earlier: unknown): Values<Flags>[string] {
  if (type === 'boolean') {
    if (value !== undefined) throw usageError(`${name} takes no value`);
    return true;
  }
  if (!value?.trim()) throw usageError(`${name} needs a value`);
  if (type === 'list') return [...(Array.isArray(earlier) ? earlier : []), value];
  if (type === 'string') return value;
  if (/^\d{1,15}$/.test(value.trim()) && Number(value) >= 1) return Number(value);
  throw usageError(`${name} takes a whole number from 1 up, not "${value}"`);
}

function unknownFlag(typed: string, known: Flags, { maxWords = 0 }: Command): Error {
  if (typed === '--demo') return usageError('unknown option --demo', 'this command works only on your own history');
  const meant = closestWord(typed.replace(/^-+|=.*/g, ''), [...Object.keys(known), 'help', 'version']);
  const hints = [meant && `did you mean --${meant}?`, maxWords > 0 && 'text that starts with a dash goes after --'];
  return usageError(`unknown option ${typed}`, hints.filter(Boolean).join(' Otherwise, ') || undefined);
}
