// A line that starts with "#### " is what the person typed, one with "> " is aider's own output, and any other is the model's.
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import {
  type Description,
  firstPromptIn,
  isoTime,
  placeEvents,
  type ReadEvent,
  toolCall,
  usageEvents,
} from '@confer/adapter-kit';
import { type AiderSource, HISTORY_FILE } from './list.js';

/** These commands send their argument to the model. */
const PROMPTING_COMMAND = /^\/(ask|code|architect)\s+/;
const MULTIPLIERS: Record<string, number> = { k: 1e3, M: 1e6 };

interface Run {
  speaker: 'user' | 'aider' | 'model';
  lines: string[];
}

export function describe(source: AiderSource): Description | undefined {
  const firstPrompt = firstPromptIn(events(source));
  if (!firstPrompt) return undefined;
  const cwd = basename(source.path) === HISTORY_FILE ? dirname(source.path) : undefined;
  const createdAt = isoTime(source.startedAt.replace(' ', 'T'));
  return { facts: { cwd, firstPrompt, createdAt, updatedAt: createdAt } };
}

export function* events({ path, from, to }: AiderSource): Generator<ReadEvent> {
  const [, ...lines] = readFileSync(path).toString('utf8', from, to).split(/\r?\n/);
  const place = { location: { path, offset: from } };
  let model: string | undefined;
  for (const { speaker, lines: own } of runsOf(lines)) {
    const text = own.join('\n');
    if (speaker === 'user') yield* placeEvents([promptEvent(text)], place);
    else if (speaker === 'model') yield* placeEvents([{ type: 'text', role: 'assistant', text }], place);
    else {
      model = /^(?:Main model|Model): (\S+)/m.exec(text)?.[1] ?? model;
      yield* placeEvents(outputEvents(text, model), place);
    }
  }
}

/** Adjacent lines of one speaker. aider ends each line that it marks with two spaces, which a reply's headings and quotes lack. */
function runsOf(lines: string[]): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    const [, mark, marked = ''] = /^(####|>)(?: (.*))? {2}$/.exec(line) ?? [];
    let speaker: Run['speaker'] = 'model';
    if (mark) speaker = mark === '>' ? 'aider' : 'user';
    if (runs.at(-1)?.speaker !== speaker) runs.push({ speaker, lines: [] });
    runs.at(-1)?.lines.push(mark ? marked : line);
  }
  return runs;
}

function promptEvent(text: string): ReadEvent {
  if (text.startsWith('!')) return { type: 'shell', text };
  if (/^\/[\w-]+(\s|$)/.test(text) && !PROMPTING_COMMAND.test(text)) return { type: 'command', text };
  return { type: 'text', role: 'user', text };
}

function outputEvents(text: string, model: string | undefined): ReadEvent[] {
  const edits = [...text.matchAll(/^Applied edit to (.+)$/gm)].map(([, path]) => toolCall('edit', { path }));
  // aider rounds its counts, as in "Tokens: 2.3k sent, 120 received. Cost: $0.01 message, $0.02 session."
  const tokens = (label: string): number | undefined => {
    const [, digits, unit = ''] = new RegExp(`^Tokens: (?:.*, )?([\\d.]+)([kM]?) ${label}`, 'm').exec(text) ?? [];
    return digits ? Math.round(Number(digits) * (MULTIPLIERS[unit] ?? 1)) : undefined;
  };
  const cost = Number(/Cost: \$([\d.]+) message/.exec(text)?.[1]);
  const usage = usageEvents({
    model,
    input: tokens('sent'),
    cached: tokens('cache hit'),
    output: tokens('received'),
    cost,
  });
  return [{ type: 'settings', model }, ...usage, ...edits, { type: 'context', text }];
}
