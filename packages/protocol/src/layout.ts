// The wording that every view of a message shares.
import type { Detail, Message } from './message.js';

/** What stands in for a secret. */
export const REDACTED = '[redacted]';

const LABELS: Record<Detail['type'], string> = {
  tool_call: 'call',
  tool_result: 'result',
  shell: 'shell',
  reasoning: 'thinking',
  compaction: 'summary',
  command: 'command',
  context: 'context',
};

/** A stretch of a message's text or, with a label, one of its details. */
export interface MessagePart {
  type?: Detail['type'];
  label?: string;
  isError?: boolean;
  text: string;
}

/** A message in the order in which it happened, with every tool's result right after its call. */
export function partsOf({ text, details = [] }: Pick<Message, 'text' | 'details'>): MessagePart[] {
  const parts: MessagePart[] = [];
  let shown = 0;
  function showTextUpTo(end: number): void {
    const stretch = text.slice(shown, end).replace(/^\n\n/, '');
    if (stretch) parts.push({ text: stretch });
    shown = Math.max(shown, end);
  }
  for (const { detail, results } of withResults(details)) {
    showTextUpTo(detail.textOffset ?? text.length);
    for (const { type, name = detail.name, isError, text: own } of [detail, ...results]) {
      const label = [isError ? 'error' : LABELS[type], name].filter(Boolean).join(' ');
      parts.push({ type, label, isError, text: own.trimEnd() });
    }
  }
  showTextUpTo(text.length);
  return parts;
}

/** A message's details, with each call's results taken to it. */
export function withResults(details: readonly Detail[] = []): { detail: Detail; results: Detail[] }[] {
  const groups: { detail: Detail; results: Detail[] }[] = [];
  const resultsByCall = new Map<string | undefined, Detail[]>();
  for (const detail of details) {
    const ofCall = detail.type === 'tool_result' && detail.callId ? resultsByCall.get(detail.callId) : undefined;
    if (ofCall) {
      ofCall.push(detail);
      continue;
    }
    const results: Detail[] = [];
    groups.push({ detail, results });
    if (detail.type === 'tool_call') resultsByCall.set(detail.callId, results);
  }
  return groups;
}
