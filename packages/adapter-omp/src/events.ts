import { join } from 'node:path';
import {
  type LogFormat,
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
const skillSchema = z.object({ name: maybeText, args: maybeText, prompt: maybeText });

export function events(source: OmpSource, { checkpoint, details }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(source.path, formatOf(source, details), checkpoint);
}

export function formatOf({ outputFolder }: OmpSource, details: boolean): LogFormat<Entry, null> {
  return entryTreeFormat({
    bookkeeping: BOOKKEEPING,
    refine(entry, decoded) {
      const { message } = entry;
      if (entry.customType === 'skill-prompt' && entry.attribution === 'user') {
        const {
          name = '',
          args = '',
          prompt = `/skill:${name} ${args}`,
        } = skillSchema.safeParse(entry.details).data ?? {};
        return [{ type: 'text', role: 'user', text: prompt }, ...decoded];
      }
      if (message?.role === 'fileMention') return [{ type: 'context', text: plainText(message.files) }];
      if (message?.role === 'pythonExecution')
        return [{ type: 'shell', text: `$${message.code ?? ''}\n${message.output ?? ''}` }];
      return details ? decoded.map((event) => withFullOutput(event, outputFolder)) : decoded;
    },
  });
}

/** A long output loses its middle, and its last line points to the whole. */
function withFullOutput(event: ReadEvent, folder: string): ReadEvent {
  if (event.type !== 'tool_result') return event;
  const artifact = /artifact:\/\/(\d+) for full output/.exec(event.text.slice(-400))?.[1];
  const full = artifact && readTextFile(join(folder, `${artifact}.${event.name?.replace(/[^\w-]+/g, '_')}.log`));
  return full ? { ...event, text: full } : event;
}
