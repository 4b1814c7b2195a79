import { join } from 'node:path';
import {
  type LogFormat,
  listOf,
  maybeFlag,
  maybeText,
  plainText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  readTextFile,
} from '@confer/adapter-kit';
import { type Entry, entryTreeFormat } from '@confer/adapter-kit/entry-tree';
import * as z from 'zod';
import type { OmpSource } from './list.js';

const BOOKKEEPING = [
  'credential_pin',
  'mode_change',
  'model_usage',
  'reset_boundary',
  'service_tier_change',
  'session_init',
  'title',
  'title_change',
  'ttsr_injection',
];
/** What omp puts in front of a sub-agent's task. */
const ASSIGNMENT = /^Complete (the )?assignment( below,)? thoroughly:/;

const skillSchema = z.object({ name: maybeText, args: maybeText, prompt: maybeText });
const answerSchema = z.object({
  selectedOptions: listOf(z.string()),
  customInput: maybeText,
  note: maybeText,
  timedOut: maybeFlag,
});
/** The `ask` tool's details are one answer, or list several. */
const askSchema = answerSchema.extend({ results: listOf(answerSchema) });

export function events(source: OmpSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf({ outputFolder, parentId }: OmpSource, details: boolean): LogFormat<Entry, null> {
  return entryTreeFormat({
    bookkeeping: BOOKKEEPING,
    topicOf: (prompt) => prompt.replace(ASSIGNMENT, ''),
    refine(entry, decoded) {
      const { message } = entry;
      if (entry.customType === 'skill-prompt' && entry.attribution === 'user')
        return [{ type: 'text', role: 'user', text: skillCommand(entry.details) }, ...decoded];
      // A guest's prompt in a shared session.
      if (entry.customType === 'collab-prompt' && entry.attribution === 'user') return decoded.map(asPrompt);
      // A sub-agent's prompts all come from its parent. Elsewhere, a prompt from the agent is one of omp's notices.
      if (message?.role === 'user' && message.attribution === 'agent' && !parentId) return decoded.map(asNotice);
      if (message?.toolName === 'ask')
        return [...decoded, { type: 'text', role: 'user', text: answersIn(message.details) }];
      if (message?.role === 'fileMention') return [{ type: 'context', text: plainText(message.files) }];
      if (message?.role === 'pythonExecution')
        return [{ type: 'shell', text: `$${message.code ?? ''}\n${message.output ?? ''}` }];
      return details ? decoded.map((event) => withFullOutput(event, outputFolder)) : decoded;
    },
  });
}

/** What was typed to call a skill. */
function skillCommand(details: unknown): string {
  const { name = '', args = '', prompt } = skillSchema.safeParse(details).data ?? {};
  return prompt ?? `/skill:${name} ${args}`;
}

function asPrompt(event: ReadEvent): ReadEvent {
  return event.type === 'context' ? { type: 'text', role: 'user', text: event.text } : event;
}

function asNotice(event: ReadEvent): ReadEvent {
  return event.type === 'text' && !ASSIGNMENT.test(event.text) ? { type: 'context', text: event.text } : event;
}

function answersIn(details: unknown): string {
  const asked = askSchema.safeParse(details).data;
  const answers = asked ? [asked, ...asked.results] : [];
  // When time runs out, omp chooses by itself.
  const given = answers.filter(({ timedOut }) => !timedOut);
  const lines = given.flatMap(({ selectedOptions, customInput, note }) => [...selectedOptions, customInput, note]);
  return lines.filter(Boolean).join('\n');
}

/** A long output loses its middle, and its last line points to the whole. */
function withFullOutput(event: ReadEvent, folder: string): ReadEvent {
  if (event.type !== 'tool_result') return event;
  const artifact = /artifact:\/\/(\d+) for full output/.exec(event.text.slice(-400))?.[1];
  const full = artifact && readTextFile(join(folder, `${artifact}.${event.name?.replace(/[^\w-]+/g, '_')}.log`));
  return full ? { ...event, text: full } : event;
}
