// Each section of a briefing can be written at any length. They share the budget by weight, and what a short one does
// not need goes to the others.
import { estimateTokens } from '@confer/host';

const CUT = '\n[…]\n';

export interface Section {
  heading: string;
  weight: number;
  /** The body, in at most this many tokens. Empty where there is nothing to say. */
  write(tokens: number): string;
}

/** The sections in their given order, in at most `budget` tokens together. */
export function fitSections(sections: readonly Section[], budget: number): string {
  const wishes = sections
    .map((section) => ({ section, tokens: estimateTokens(writeSection(section, budget)) }))
    .filter(({ tokens }) => tokens > 0)
    .sort((a, b) => a.tokens / a.section.weight - b.tokens / b.section.weight);
  const written = new Map<Section, string>();
  let tokensLeft = budget;
  let weightLeft = wishes.reduce((sum, { section }) => sum + section.weight, 0);
  for (const { section } of wishes) {
    const text = writeSection(section, Math.floor((tokensLeft * section.weight) / weightLeft));
    written.set(section, text);
    tokensLeft -= estimateTokens(text);
    weightLeft -= section.weight;
  }
  return sections.map((section) => written.get(section) ?? '').join('');
}

function writeSection({ heading, write }: Section, tokens: number): string {
  const frame = (body: string): string => `## ${heading}\n${body}\n\n`;
  const room = tokens - estimateTokens(frame(''));
  if (room <= 0) return '';
  // A message's own headings would pass for sections.
  const body = clip(write(room).replace(/^##(?= )/gm, '###'), room);
  return body && frame(body);
}

/** Keeps the start and the end of a text that is too long, since a conclusion comes last. */
export function clip(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  for (let length = Math.min(text.length, tokens * 4); length >= 20; length = Math.floor(length * 0.9)) {
    const start = text.slice(0, Math.ceil(length * 0.6));
    const end = text.slice(-Math.floor(length * 0.4));
    const clipped = `${start}${CUT}${end}`.toWellFormed();
    if (estimateTokens(clipped) <= tokens) return clipped;
  }
  return '';
}

/** As many lines as fit, taken in the order of `preferred` and shown in that of `lines`, and a count of the rest. */
export function fitLines(lines: readonly string[], tokens: number, preferred = lines): string {
  const whole = lines.join('\n');
  if (estimateTokens(whole) <= tokens) return whole;
  const leftOut = (amount: number): string => `(${amount} more left out)`;
  const taken = new Set<string>();
  let tokensLeft = tokens - estimateTokens(leftOut(lines.length));
  for (const line of preferred) {
    const cost = estimateTokens(`${line}\n`);
    if (cost > tokensLeft) continue;
    taken.add(line);
    tokensLeft -= cost;
  }
  const shown = lines.filter((line) => taken.has(line));
  return [...shown, leftOut(lines.length - shown.length)].join('\n');
}
