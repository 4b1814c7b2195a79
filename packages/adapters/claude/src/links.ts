// Records name their parents and so form a tree, but few of its forks are rewinds. Parallel calls, retries and hooks
// fork inside a turn, and clearing the context starts a new root. A person can only go back to before a prompt, so a
// turn is kept or taken back whole, and a fork that leaves no prompt behind hides nothing.
import type { Link } from '@confer/adapter-kit';
import { type ClaudeRecord, isToolResult } from './records.js';

export type LinkState = {
  lastId: string | null;
  lastReplyId: string | null;
  /** The last record before the context was cleared. A rewind to the first prompt goes back no further. */
  clearedAfter: string | null;
};

/** These report on work that is under way or over. They can be written late, under a parent of long ago. */
const LATE_SUBTYPES = new Set(['api_error', 'stop_hook_summary', 'turn_duration']);

export function linkOf(record: ClaudeRecord, isPrompt: boolean, state: LinkState): Link | undefined {
  const { type, uuid: id, parentUuid } = record;
  if (type === 'last-prompt' && record.rewound) return { type: 'jump', to: record.leafUuid ?? state.clearedAfter };
  if (id === undefined || parentUuid === undefined) return undefined;

  const previousId = state.lastId;
  state.lastId = id;
  // A prompt that was queued meanwhile can come between the records of one reply.
  const replyId = type === 'assistant' ? record.message?.id : undefined;
  const sameStep = replyId === state.lastReplyId;
  state.lastReplyId = replyId ?? state.lastReplyId;

  const replayFollows = record.subtype === 'compact_boundary';
  // Written out in full, because V8 is many times slower to add fields to a copy made by spreading.
  const childOf = (parent: string | null | undefined): Link => ({
    type: 'entry',
    id,
    parent,
    sameStep,
    sameTurn: !isPrompt,
    replayFollows,
  });
  if (replayFollows) return childOf(parentUuid ?? record.logicalParentUuid);
  if (parentUuid !== null) return childOf(mayBeLate(record) ? undefined : parentUuid);

  const replacesFirstPrompt = isPrompt && record.planContent === undefined;
  if (replacesFirstPrompt) return childOf(state.clearedAfter);
  state.clearedAfter = previousId;
  return childOf(undefined);
}

/** The link of a damaged line, from its first bytes. */
export function salvageLink(head: string): Link | undefined {
  const parent = /"parentUuid":\s*"([^"]+)"/.exec(head)?.[1];
  return parent ? { type: 'lost', parent } : undefined;
}

function mayBeLate({ type, subtype = '', message }: ClaudeRecord): boolean {
  if (type === 'system') return LATE_SUBTYPES.has(subtype);
  if (type === 'user') return message?.content.some(isToolResult) ?? false;
  return type === 'progress';
}
