import { type ReadEvent, type ReadOptions, readLog, type Source } from '@confer/adapter-kit';
import { entryTreeFormat } from '@confer/adapter-kit/entry-tree';

const EXPANSION = /^<(file|skill) name="([^"\n]*)"[^\n]*?>/;

export const format = entryTreeFormat({
  bookkeeping: ['usage', 'context_edit'],
  refine: (_, decoded) =>
    decoded.flatMap((event) => (event.type === 'text' && event.role === 'user' ? typedText(event.text) : event)),
});

export function events({ path }: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(path, format, checkpoint);
}

/** pi saves `@file` and `/skill:name` already expanded, in front of what was typed. */
function typedText(stored: string): ReadEvent[] {
  const labels: string[] = [];
  const expansions: ReadEvent[] = [];
  let text = stored;
  for (let match = EXPANSION.exec(text); match; match = EXPANSION.exec(text)) {
    const [, tag, name] = match;
    const close = text.indexOf(`</${tag}>`);
    if (close < 0) break;
    const end = close + `</${tag}>`.length;
    labels.push(tag === 'skill' ? `/skill:${name} ` : `[file: ${name}]\n`);
    expansions.push({ type: 'context', text: text.slice(0, end) });
    text = text.slice(end).trimStart();
  }
  return [{ type: 'text', role: 'user', text: labels.join('') + text }, ...expansions];
}
