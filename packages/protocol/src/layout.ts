// The wording that every view of a message shares.
import type { Detail } from './message.js';

const LABELS: Record<Detail['type'], string> = {
  tool_call: 'call',
  tool_result: 'result',
  shell: 'shell',
  reasoning: 'thinking',
  compaction: 'summary',
  command: 'command',
  context: 'context',
};

/** A message's details with a label each, and every tool's result right after its call. */
export function labelDetails(details: readonly Detail[] = []): { label: string; text: string }[] {
  const groups: Detail[][] = [];
  const calls = new Map<string | undefined, Detail[]>();
  for (const detail of details) {
    const call = detail.type === 'tool_result' && detail.callId ? calls.get(detail.callId) : undefined;
    const group = call ?? [];
    group.push({ ...detail, name: detail.name ?? call?.[0]?.name });
    if (!call) groups.push(group);
    if (detail.type === 'tool_call') calls.set(detail.callId, group);
  }
  return groups.flat().map(({ type, name, isError, text }) => ({
    label: [isError ? 'error' : LABELS[type], name].filter(Boolean).join(' '),
    text: text.trimEnd(),
  }));
}

/** Drops escape sequences and the characters that move a cursor or reorder text. Newlines and tabs stay. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, (control) => (control.startsWith('\r') ? '\n' : ''));
}

const CONTROLS =
  /\r\n?|\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
