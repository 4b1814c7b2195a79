import {
  hashText,
  type MessageBlock,
  maybeText,
  plainText,
  type ReadEvent,
  todoState,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { asContext, type ClaudeRecord, textOf } from './records.js';

const PATH_ARGUMENTS = ['file_path', 'notebook_path'];
const planSchema = z.object({ plan: z.string() });
const taskSchema = z.object({ taskId: maybeText, subject: maybeText, status: maybeText });

/** One reply spans several records with one message id, and a block may be written twice. */
export type ReplyState = {
  replyId: string;
  /** Hashes of what this reply, and the answers to its calls, have already given. */
  seenInReply: number[];
  /** The ids of this reply's calls that ask the user questions. */
  questionCalls: string[];
};

export function replyEvents(record: ClaudeRecord, state: ReplyState): ReadEvent[] {
  const { id, model, content = [] } = record.message ?? {};
  const isPlaceholder = model === '<synthetic>' || textOf(content) === 'No response requested.';
  if (record.isApiErrorMessage || isPlaceholder) return asContext(content);
  if (id !== state.replyId) {
    state.seenInReply = [];
    state.questionCalls = [];
  }
  state.replyId = id ?? '';

  const events: ReadEvent[] = [{ type: 'settings', model, effort: record.effort }];
  for (const block of content) {
    const body = block.id ?? block.tool_use_id ?? block.text ?? block.thinking ?? plainText(block.input);
    if (!isNewInReply(`${block.type}:${block.name}`, body, state)) continue;
    if (block.name === 'AskUserQuestion' && block.id) state.questionCalls.push(block.id);
    events.push(...blockEvents(block));
  }
  return events;
}

/** True the first time that it is given this text during a reply. */
export function isNewInReply(kind: string, text: string, state: ReplyState): boolean {
  const hash = hashText(`${kind}:${text.length}:${text.slice(0, 64)}:${text.slice(-64)}`);
  if (state.seenInReply.includes(hash)) return false;
  state.seenInReply.push(hash);
  return true;
}

function blockEvents(block: MessageBlock): ReadEvent[] {
  if (block.type?.endsWith('tool_use')) {
    const call = toolCall(block.name, block.input, { callId: block.id, pathArguments: PATH_ARGUMENTS });
    const task = /^Task(Create|Update)$/.test(block.name ?? '') ? taskSchema.safeParse(block.input).data : undefined;
    if (task && call.type === 'tool_call') {
      call.todos = { items: [{ id: task.taskId, text: task.subject, state: todoState(task.status) }], isPartial: true };
    }
    // The plan is what the agent answers in plan mode, though it is saved as the input of a tool.
    const plan = block.name === 'ExitPlanMode' ? planSchema.safeParse(block.input).data?.plan : undefined;
    return plan ? [{ type: 'text', role: 'assistant', text: plan }, call] : [call];
  }
  if (block.type?.endsWith('tool_result')) {
    return [{ type: 'tool_result', callId: block.tool_use_id, text: plainText(block.content) }];
  }
  if (block.type === 'thinking') return [{ type: 'reasoning', text: block.thinking ?? '' }];
  return [{ type: 'text', role: 'assistant', text: textOf([block]) }];
}
