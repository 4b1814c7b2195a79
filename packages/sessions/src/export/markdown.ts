import { oneLine, withoutControls } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { type MessagePart, partsOf } from '@confer/protocol/internal';
import MarkdownIt from 'markdown-it';
import { byline, readableTime } from './byline.js';

const parser = new MarkdownIt();

export async function* markdown(transcript: Transcript): AsyncGenerator<string> {
  yield withoutControls(`# ${inline(transcript.name)}\n\n${inline(byline(transcript))}\n`);
  for await (const { index, role, text, timestamp, tools, details } of transcript.messages) {
    const blocks = [
      `## ${[`#${index} ${role}`, readableTime(timestamp)].filter(Boolean).join(' · ')}`,
      tools.length > 0 ? `Tools: ${inline(tools.join(', '))}` : '',
      ...partsOf({ text, details }).map(partMarkdown),
    ];
    yield withoutControls(`\n${blocks.filter(Boolean).join('\n\n')}\n`);
  }
}

function partMarkdown({ label, text }: MessagePart): string {
  return label ? `**${inline(label)}**\n\n${fenced(text)}` : contained(withoutControls(text));
}

function inline(text: string): string {
  return oneLine(text).replace(/[\\`*[\]<>]|\b_|_\b/g, '\\$&');
}

function fenced(text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** A message is Markdown already. Its raw HTML and images stay text, and a fence that it leaves open is closed. */
function contained(text: string): string {
  // A paragraph that is added at the end is swallowed only by a fence that is still open.
  const blocks = parser.parse(`${text}\n\nend`, {});
  const codeLines = new Set<number>();
  for (const { type, map } of blocks) {
    if (!map || (type !== 'fence' && type !== 'code_block')) continue;
    for (let line = map[0]; line < map[1]; line++) codeLines.add(line);
  }
  const lines = text.split('\n').map((line, at) => (codeLines.has(at) ? line : withoutHtml(line)));
  const last = blocks.at(-1);
  if (last?.type === 'fence') lines.push(last.markup);
  return lines.join('\n');
}

function withoutHtml(line: string): string {
  // Escapes and code spans are matched only to be passed over.
  return line.replace(/\\.|`[^`]*`|<(?=[a-z/!?])|!(?=\[)/gi, (found) => (found.length === 1 ? `\\${found}` : found));
}
