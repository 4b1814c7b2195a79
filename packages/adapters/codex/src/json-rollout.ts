// The earliest codex saved a session as one JSON document: a header, and the list of response items.
import { statSync } from 'node:fs';
import { type Description, isoTime, listOf, maybeText, type ReadEvent, readJsonFile } from '@confer/adapter-kit';
import * as z from 'zod';
import type { CodexSource } from './list.js';
import { payloadSchema } from './records.js';
import { responseItemEvents } from './response-items.js';
import { initialState } from './state.js';

const documentSchema = z.object({ session: z.object({ timestamp: maybeText }), items: listOf(payloadSchema) });

export function describeJsonRollout({ path, name, archived }: CodexSource): Description {
  const prompts = jsonRolloutEvents(path).flatMap((event) =>
    event.type === 'text' && event.role === 'user' ? event.text : [],
  );
  return {
    facts: {
      name,
      archived,
      firstPrompt: prompts.find(Boolean),
      createdAt: isoTime(readJsonFile(path, documentSchema)?.session.timestamp),
      updatedAt: isoTime(statSync(path).mtimeMs),
    },
  };
}

export function jsonRolloutEvents(path: string): ReadEvent[] {
  const items = readJsonFile(path, documentSchema)?.items;
  if (!items) return [{ type: 'gap', message: `${path} is damaged, or too large to be read as one JSON document` }];
  const state = initialState();
  return items
    .flatMap((item) => responseItemEvents(item, state))
    .map((event) => ('text' in event ? { ...event, location: { path } } : event));
}
