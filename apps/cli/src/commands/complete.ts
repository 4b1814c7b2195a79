import { basename } from 'node:path';
import type { Confer } from '@confer/core';
import { flagsOf } from '../arguments.js';
import { type Command, defineCommand, type Flag, type Invocation } from '../command.js';

/** More than a shell shows without asking. */
const MAX_SESSIONS_OFFERED = 60;

/** The words are a command line up to the cursor, so the last is the one being typed, and may be empty. */
export const complete = defineCommand({
  usage: ['-- <program> [words...] <word>'],
  flags: {},
  maxWords: Infinity,
  checksItsInput: () => true,
  async run({ words: [program = '', ...words], terminal, connect, commands }) {
    const typed = unquoted(words.pop() ?? '');
    const aliased = Object.keys(commands).filter((name) => commands[name]?.alias === basename(program));
    const confer = connect({ onProgress: undefined, trustInput: true, demo: words.includes('--demo') });
    const offers = await offersAfter([...aliased, ...words], typed, { confer, commands });
    for (const offer of new Set(offers)) if (beginsWith(offer, typed)) terminal.line(offer);
  },
});

async function offersAfter(
  words: string[],
  typed: string,
  { confer, commands }: Pick<Invocation, 'confer' | 'commands'>,
): Promise<string[]> {
  if (words[0] === 'help') return nextCommandWords(words.slice(1), commands);
  const name = Object.keys(commands).findLast((known) => known.split(' ').every((word, at) => words[at] === word));
  const command = await commands[name ?? '']?.load();
  if (!name || !command) return [...nextCommandWords(words, commands), ...(words.length === 0 ? ['help'] : [])];

  const { positionals, awaited } = parseSoFar(words.slice(name.split(' ').length), command);
  if (awaited?.value === 'KIND') return agents(typed, confer);
  if (awaited?.value === 'SESSION') return sessions(typed, confer);
  if (awaited) return [];

  const flags = [...Object.keys(flagsOf(command)), 'help'].map((flag) => `--${flag}`);
  if (typed.startsWith('-')) return flags;
  const wanted = command.usage.flatMap((form) => wordAt(form, positionals) ?? []);
  if (wanted.some((word) => /^[<[]session/.test(word)) && !name.startsWith('flow ')) return sessions(typed, confer);
  return [...wanted.filter((word) => /^[a-z]/.test(word)).flatMap((word) => word.split('|')), ...flags];
}

/** The first words of the commands or, after a family's name, its members. */
function nextCommandWords(words: string[], commands: Invocation['commands']): string[] {
  return Object.keys(commands)
    .map((name) => name.split(' '))
    .filter((parts) => words.every((word, at) => parts[at] === word))
    .flatMap((parts) => parts[words.length] ?? []);
}

/** `awaited` is the flag whose value comes next. */
function parseSoFar(words: string[], { flags }: Command): { positionals: string[]; awaited: Flag | undefined } {
  const positionals: string[] = [];
  let awaited: Flag | undefined;
  for (const word of words) {
    // bash splits `--agent=claude` into three words.
    if (word === '=') continue;
    if (awaited) awaited = undefined;
    else if (!word.startsWith('-')) positionals.push(word);
    else {
      const [, flag] =
        Object.entries(flags).find(([name, { short }]) => [`--${name}`, `-${short}`].includes(word)) ?? [];
      if (flag?.type !== 'boolean') awaited = flag;
    }
  }
  return { positionals, awaited };
}

/** What a form of the usage, such as `status|log [workflow]`, has after these words. */
function wordAt(form: string, positionals: string[]): string | undefined {
  const parts = form.match(/<[^>]*>|\[[^\]]*\]|\S+/g) ?? [];
  const fits = (word: string, at: number): boolean =>
    /^[<[]/.test(parts[at] ?? '') || !!parts[at]?.split('|').includes(word);
  return positionals.every(fits) ? parts[positionals.length] : undefined;
}

async function agents(typed: string, confer: Confer): Promise<string[]> {
  const earlier = typed.slice(0, typed.lastIndexOf(',') + 1);
  const { adapters } = await confer.listAdapters();
  return adapters.flatMap(({ kind }) => (kind ? `${earlier}${kind}` : []));
}

/** The newest that fit. A name that several sessions have would be refused as ambiguous, so it gives way to the id. */
async function sessions(typed: string, confer: Confer): Promise<string[]> {
  const all = (await confer.listSessions({ subagents: true })).sessions;
  const uses = new Map<string, number>();
  for (const { name } of all) uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  return all
    .filter(({ relation }) => relation !== 'subagent')
    .map(({ name, ref }) => {
      const isUsable = uses.get(name.toLowerCase()) === 1 && !name.startsWith('-');
      return isUsable && beginsWith(name, typed) ? name : ref;
    })
    .filter((offer) => beginsWith(offer, typed))
    .slice(0, MAX_SESSIONS_OFFERED);
}

function beginsWith(offer: string, typed: string): boolean {
  return offer.toLowerCase().startsWith(typed.toLowerCase());
}

/** Shells hand over the unfinished word as it stands on the line. */
function unquoted(word: string): string {
  if (/^["']/.test(word)) return word.slice(1).replace(/["']$/, '');
  return word === '=' ? '' : word.replace(/\\(.)/g, '$1');
}
