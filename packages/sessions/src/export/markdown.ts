import { oneLine, withoutControls } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { labelDetails } from '@confer/protocol/internal';
import { byline, readableTime } from './byline.js';

export async function* markdown(transcript: Transcript): AsyncGenerator<string> {
  yield withoutControls(`# ${inline(transcript.name)}\n\n${inline(byline(transcript))}\n`);
  for await (const { index, role, text, timestamp, tools, details } of transcript.messages) {
    const blocks = [
      `## ${[`#${index} ${role}`, readableTime(timestamp)].filter(Boolean).join(' · ')}`,
      tools.length > 0 ? `Tools: ${inline(tools.join(', '))}` : '',
      contained(withoutControls(text)),
      ...labelDetails(details).map((detail) => `**${inline(detail.label)}**\n\n${fenced(detail.text)}`),
    ];
    yield withoutControls(`\n${blocks.filter(Boolean).join('\n\n')}\n`);
  }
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
  let fence = '';
  const lines = text.split('\n').map((line) => {
    const [, marker = '', rest = ''] = /^\s*(`{3,}|~{3,})([^`]*)$/.exec(line) ?? [];
    if (fence) {
      if (marker.startsWith(fence) && rest.trim() === '') fence = '';
      return line;
    }
    fence = marker;
    return line.replace(/\\.|`[^`]*`|<(?=[a-z/!?])|!(?=\[)/gi, (found) => (found.length === 1 ? `\\${found}` : found));
  });
  return [...lines, ...(fence ? [fence] : [])].join('\n');
}
