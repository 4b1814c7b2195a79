import { withoutControls } from '@confer/host';
import type { Message, Transcript } from '@confer/protocol';
import { type MessagePart, partsOf } from '@confer/protocol/internal';
import MarkdownIt from 'markdown-it';
import { byline, readableTime } from './byline.js';

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1f2328, #e6e8eb); --soft: light-dark(#5b6470, #9aa4b1);
  --line: light-dark(#dde1e6, #30363e); --tint: light-dark(#f4f6f8, #1b2027); --accent: light-dark(#2458d3, #8cb0ff); }
body { max-width: 50rem; margin: 0 auto; padding: 2rem 1rem; font: 16px/1.55 system-ui, sans-serif;
  color: var(--ink); background: light-dark(#fff, #12151a); overflow-wrap: anywhere; }
body > h1 { margin: 0; font-size: 1.5rem; } a { color: var(--accent); }
body > p, header, summary { color: var(--soft); font-size: .85rem; }
article { margin: 1rem 0; padding: .75rem 1rem; border: 1px solid var(--line); border-radius: 8px; }
article.user { background: var(--tint); } article:target { border-color: var(--accent); }
article > :last-child { margin-bottom: 0; } header a { font-weight: 600; text-decoration: none; }
article :is(h1, h2, h3) { font-size: 1.05rem; } p { margin: .5rem 0; }
code, pre { font: .85rem/1.45 ui-monospace, monospace; }
pre { padding: .75rem; overflow-x: auto; background: var(--tint); border: 1px solid var(--line); border-radius: 6px; }
summary { cursor: pointer; } table { border-collapse: collapse; } td, th { padding: .25rem .6rem; border: 1px solid var(--line); }
`;

/** The parser drops what is nested twice as deep, so such a text is shown as it is. */
const MAX_NESTING = 50;

// Raw HTML is off by default, and without images the page loads nothing.
const renderer = new MarkdownIt({ breaks: true }).disable('image');
const asText = (text: string): string => renderer.utils.escapeHtml(withoutControls(text));

export async function* html(transcript: Transcript): AsyncGenerator<string> {
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${asText(transcript.name)}</title>
<style>${STYLE}</style>
<h1>${asText(transcript.name)}</h1>
<p>${asText(byline(transcript))}</p>
`;
  for await (const message of transcript.messages) yield article(message);
  yield '</html>\n';
}

function article({ index, role, text, timestamp, tools, details }: Message): string {
  const facts = [readableTime(timestamp), tools.join(', ')].filter(Boolean).map((fact) => ` · ${asText(fact)}`);
  const parts = partsOf({ text, details }).map(partHtml);
  return `<article id="msg-${index}" class="${role}">
<header><a href="#msg-${index}">#${index} ${role}</a>${facts.join('')}</header>
${parts.join('')}</article>
`;
}

function partHtml({ label, text }: MessagePart): string {
  if (label) return `<details><summary>${asText(label)}</summary><pre>${asText(text)}</pre></details>\n`;
  const tokens = renderer.parse(withoutControls(text), {});
  if (tokens.some(({ level }) => level >= MAX_NESTING)) return `<pre>${asText(text)}</pre>\n`;
  return renderer.renderer.render(tokens, renderer.options, {});
}
