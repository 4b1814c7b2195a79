// The wording that every view of a message shares.
import type { Detail } from './message.js';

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
