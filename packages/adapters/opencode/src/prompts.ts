// Tells what a person typed from what plugins write into a prompt. Plugins seldom mark their text as synthetic, so
// it is known by its wording: opencode's own reminder tag, and the markers of the oh-my-opencode family.
import { listOf } from '@confer/adapter-kit';
import * as z from 'zod';
import type { Part } from './records.js';

const SENT_BY_PLUGIN = /^\s*\[(SYSTEM (DIRECTIVE|REMINDER)|BACKGROUND TASK)\b|<!-- OMO_INTERNAL_INITIATOR -->\s*$/;
const OPENING_TAG = /^<(system-reminder|ultrawork-mode|auto-slash-command)>/;
const MODE_NOTE = /^\[(search|analyze)-mode\]\n/;
/** What plugins put between their text and the person's. */
const SEPARATOR = '\n\n---\n\n';
const REFUSAL = /^(Error: )?The user rejected permission to use this specific tool call with the following feedback:/;

const answersSchema = listOf(listOf(z.string()));
const errorSchema = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]);

/** A prompt's typed words, and the text that was put in front of them or sent in their place. */
export function splitPrompt(stored: string): { typed: string; injected: string } {
  const commands: string[] = [];
  let rest = stored;
  for (let length = injectedLength(rest); length > 0; length = injectedLength(rest)) {
    if (rest.startsWith('<auto-slash-command>')) commands.push(commandIn(rest.slice(0, length)));
    rest = rest.slice(length).replace(/^\s*(---(\s+|$))*/, '');
  }
  if (SENT_BY_PLUGIN.test(rest)) return { typed: '', injected: stored };
  return { typed: [...commands, unquoted(rest)].join('\n'), injected: stored.slice(0, stored.length - rest.length) };
}

/** The answers to the `question` tool, or the reason for refusing any tool. */
export function typedInResult({ tool, name, state }: Part): string | undefined {
  if ((tool ?? name) === 'question' && state?.status === 'completed') {
    const answers = answersSchema.parse(state.metadata?.answers ?? state.structured?.answers);
    return answers.flat().join('\n');
  }
  const error = errorSchema.safeParse(state?.error).data;
  return error && REFUSAL.test(error) ? error.replace(REFUSAL, '') : undefined;
}

/** The length of the injected block that a text starts with, or 0. */
function injectedLength(text: string): number {
  const tag = OPENING_TAG.exec(text)?.[1];
  if (!tag && !MODE_NOTE.test(text)) return 0;
  const end = tag ? `</${tag}>` : SEPARATOR;
  const at = text.indexOf(end);
  return at < 0 ? 0 : at + end.length;
}

/** An expanded command opens with its name and arguments. */
function commandIn(expansion: string): string {
  const [head = ''] = expansion.split(/\n\*\*(?:Model|Agent|Scope)\*\*: |\n## Command Instructions/, 1);
  const name = /^# (\/\S+) Command/m.exec(head)?.[1] ?? '';
  return `${name} ${head.split('**User Arguments**: ')[1] ?? ''}`.trim();
}

/** `opencode run 'two words'` saves its argument in quotes, with inner quotes escaped. */
function unquoted(text: string): string {
  const inner = text.trimEnd().slice(1, -1);
  const isWrapped =
    text.startsWith('"') && text.trimEnd().endsWith('"') && inner.includes(' ') && !/(^|[^\\])"/.test(inner);
  return isWrapped ? inner.replaceAll('\\"', '"') : text;
}
