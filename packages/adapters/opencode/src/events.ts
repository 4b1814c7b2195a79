import { isoTime, plainText, type ReadEvent, toolCall } from '@confer/adapter-kit';
import { databaseMessages } from './database-messages.js';
import { fileMessages } from './file-store.js';
import { splitPrompt, typedInResult } from './prompts.js';
import type { OpencodeSource, Part, StoredMessage } from './records.js';
import { usageOf } from './usage.js';

const SHELL_ESCAPE_MARKER = 'The following tool was executed by the user';
const BOOKKEEPING_PARTS = new Set(['step-start', 'step-finish', 'patch', 'snapshot', 'retry', 'agent', 'compaction']);

export function* events(source: OpencodeSource): Generator<ReadEvent> {
  const { folders, session, path } = source;
  const { messageID, partID } = session.revert ?? {};
  let previous: StoredMessage | undefined;
  let hasPrompt = false;
  let hidden: Extract<ReadEvent, { type: 'rewind' }> | undefined;
  for (const message of folders ? fileMessages(folders) : databaseMessages(source)) {
    yield* usageOf(message, source);
    // A revert hides this message, or its later parts, and all that follows. The rows stay until the next prompt.
    const isReverted = message.id === messageID;
    if (isReverted) hidden = { type: 'rewind', from: isoTime(message.createdMs) };
    if (hidden) hidden.until = isoTime(message.createdMs);
    if (hidden && !(isReverted && partID)) continue;
    if (isReverted) message.parts = message.parts.filter((part) => (part?.id ?? '') < (partID ?? ''));

    const place = { timestamp: isoTime(message.createdMs), location: { path, row: message.id } };
    // That prompt deletes the rows and leaves no other trace, so any prompt but the first may follow a revert.
    if (hasPrompt && message.type === 'user') yield { type: 'rewind', until: place.timestamp };
    hasPrompt ||= message.type === 'user';
    const decoded = (message.type === 'assistant' && madeUpReply(message, previous)) || eventsOf(message);
    for (const event of decoded) yield 'text' in event ? { ...event, ...place } : event;
    previous = message;
  }
  if (hidden) yield hidden;
}

function eventsOf({ type, data, parts }: StoredMessage): ReadEvent[] {
  if (!data) return [{ type: 'skipped', reason: 'corrupt' }];
  switch (type) {
    case 'user':
      return userEvents([
        ...parts,
        ...data.files.map(({ mime, name }) => ({ type: 'file', mime, filename: name })),
        ...(data.text === undefined ? [] : [{ type: 'text', text: data.text }]),
      ]);
    case 'assistant':
      return [
        { type: 'settings', model: data.modelID ?? data.model?.id, effort: data.variant ?? data.model?.variant },
        ...parts.flatMap(replyEvents),
      ];
    case 'shell':
      return [{ type: 'shell', text: `!${data.command ?? ''}\n${data.output ?? ''}` }];
    case 'compaction':
      return [{ type: 'compaction', text: plainText(data.summary) }];
    case 'skill':
    case 'synthetic':
    case 'system':
      return [{ type: 'context', text: data.text ?? '' }];
    case 'agent-switched':
    case 'idle':
    case 'location-switched':
    case 'model-switched':
      return [];
    default:
      return [{ type: 'unknown', recordType: `message/${type}` }];
  }
}

function userEvents(parts: StoredMessage['parts']): ReadEvent[] {
  const typed: string[] = [];
  const others: ReadEvent[] = [];
  for (const part of parts) {
    if (part?.type === 'file')
      typed.push(part.mime?.startsWith('image/') ? '[image]' : `[file: ${part.filename ?? part.mime}]`);
    else if (part?.type === 'subtask') typed.push(part.prompt ?? '');
    else if (part?.type !== 'text') others.push(...otherEvents(part));
    else if (part.synthetic || part.ignored) others.push({ type: 'context', text: part.text ?? '' });
    else {
      const prompt = splitPrompt(part.text ?? '');
      typed.push(prompt.typed);
      if (prompt.injected) others.push({ type: 'context', text: prompt.injected });
    }
  }
  return [{ type: 'text', role: 'user', text: typed.join('\n') }, ...others];
}

function replyEvents(part: Part | undefined): ReadEvent[] {
  const text = part?.text ?? '';
  if (part?.type === 'text')
    return [part.synthetic ? { type: 'context', text } : { type: 'text', role: 'assistant', text }];
  if (part?.type === 'reasoning') return [{ type: 'reasoning', text }];
  if (part?.type === 'file')
    return [{ type: 'text', role: 'assistant', text: `[file: ${part.filename ?? part.mime}]` }];
  if (part?.type !== 'tool') return otherEvents(part);

  const callId = part.callID ?? part.id;
  const call = toolCall(part.tool ?? part.name, part.state?.input, { callId });
  const status = part.state?.status;
  if (status !== 'completed' && status !== 'error') return [call];
  const exitCode = (part.state?.metadata ?? part.state?.structured)?.exit;
  const result: ReadEvent = {
    type: 'tool_result',
    callId,
    isError: status === 'error',
    exitCode,
    text: outputOf(part),
  };
  const typed = typedInResult(part);
  return typed ? [call, result, { type: 'text', role: 'user', text: typed }] : [call, result];
}

/** Compactions and `!commands` are saved as a marker and a reply, which is not one that the model gave the user. */
function madeUpReply({ data, parts }: StoredMessage, previous: StoredMessage | undefined): ReadEvent[] | undefined {
  const marker = previous?.parts[0];
  if (data?.summary === true || marker?.type === 'compaction') {
    return parts.flatMap((part) => (part?.type === 'text' ? { type: 'compaction', text: part.text ?? '' } : []));
  }
  if (!marker?.synthetic || marker.text !== SHELL_ESCAPE_MARKER) return undefined;
  return parts.flatMap((part) => {
    const command = plainText(part?.state?.input).replace(/^command: /, '');
    return part?.type === 'tool' ? { type: 'shell', text: `!${command}\n${outputOf(part)}` } : [];
  });
}

function otherEvents(part: Part | undefined): ReadEvent[] {
  if (!part) return [{ type: 'skipped', reason: 'corrupt' }];
  return BOOKKEEPING_PARTS.has(part.type) ? [] : [{ type: 'unknown', recordType: `part/${part.type}` }];
}

function outputOf({ state }: Part): string {
  return state?.output ?? (state?.content.map(({ text }) => text).join('\n') || plainText(state?.error));
}
