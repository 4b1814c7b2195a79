// What a person types into a tool's dialog is saved with that tool's result: a reason for refusing, a note on
// approving, the answers to questions. This gives the results, and takes those words out of their stock wording.
import { join } from 'node:path';
import { type MessageBlock, messageBlocks, plainText, type ReadEvent, readTextFile } from '@confer/adapter-kit';
import { type Answers, asContext, type ClaudeRecord, isToolResult, textOf } from './records.js';
import { isNewInReply, type ReplyState } from './replies.js';
import { isTyped, promptEvents } from './user-text.js';

const SAVED_OUTPUT = /^<persisted-output>\n[^\n]*[\\/]tool-results[\\/]([\w.-]+)\r?\n/;

const REFUSAL = /^(The user doesn't want to proceed with this tool use|Permission for this tool use was denied)\./;
const BEFORE_REASON = /the user (said|provided the following reason for the rejection):/i;
const AFTER_REASON = "\n\nNote: The user's next message may contain";
/** Stands in for a reason when the user chooses to talk the questions over. The answers so far are listed below it. */
const WANTS_TO_CLARIFY = 'The user wants to clarify these questions.';
const LISTED_ANSWER = /^ {2}(?:Answer|User notes): (.*)$/gm;

const QUOTED_ANSWER = /"="(.*?)"(?=, "|\. | selected preview:| (?:user )?notes:|$)/gs;
/** Far above what the dialog takes. It bounds the search for the closing quotes. */
const MAX_QUOTED_ANSWERS_LENGTH = 32 * 1024;
const NOTES_ONLY = '(notes only)';

export function resultEvent(block: MessageBlock, outputFolder: string): ReadEvent {
  const inline = resultText(block);
  // Only the file's name is taken from the transcript, so it cannot point outside the session's folder.
  const savedAs = SAVED_OUTPUT.exec(inline)?.[1];
  const text = (savedAs && readTextFile(join(outputFolder, savedAs))) || inline;
  return { type: 'tool_result', callId: block.tool_use_id, isError: block.is_error, text };
}

/** All that a read without details needs of a result: an edit that failed has changed no file. */
export function failureEvent(block: MessageBlock): ReadEvent[] {
  return block.is_error ? [{ type: 'tool_result', callId: block.tool_use_id, isError: true, text: '' }] : [];
}

/** What a record of tool results holds besides the results. */
export function dialogEvents(record: ClaudeRecord, content: MessageBlock[], state: ReplyState): ReadEvent[] {
  const beside = content.filter((block) => !isToolResult(block));
  const inside = content
    .filter(isToolResult)
    .map((result) => typedInto(result, record, state))
    .filter((text) => text !== '');
  if (inside.length === 0 && beside.length === 0) return [];

  // An image with no words beside it is the tool's.
  const hasWords = inside.length > 0 || promptEvents(beside.filter(({ type }) => type === 'text')).some(isTyped);
  if (record.isMeta || !hasWords) return asContext(beside);
  return promptEvents([...inside.map((text) => ({ type: 'text', text })), ...beside]);
}

function typedInto(result: MessageBlock, { toolUseResult }: ClaudeRecord, state: ReplyState): string {
  if (result.is_error) {
    const reason = reasonIn(resultText(result));
    // One refusal can be copied to each of a reply's parallel calls.
    return reason && isNewInReply('refusal', reason, state) ? reason : '';
  }
  if (toolUseResult) return answersText(toolUseResult);
  const isAnswer = state.questionCalls.includes(result.tool_use_id ?? '');
  return isAnswer ? quotedAnswers(resultText(result)) : '';
}

function reasonIn(error: string): string {
  const lead = REFUSAL.test(error) ? BEFORE_REASON.exec(error) : null;
  if (!lead) return '';
  const end = error.lastIndexOf(AFTER_REASON);
  const reason = error.slice(lead.index + lead[0].length, end < 0 ? undefined : end).trim();
  if (!reason.startsWith(WANTS_TO_CLARIFY)) return reason;
  return joinAnswers(Array.from(reason.matchAll(LISTED_ANSWER), ([, answer]) => answer));
}

function answersText({ answers = {}, annotations = {}, response }: Answers): string {
  const questions = new Set([...Object.keys(answers), ...Object.keys(annotations)]);
  const given = [...questions].flatMap((question) => [plainText(answers[question]), annotations[question]?.notes]);
  return joinAnswers([...given, response]);
}

/** For records that hold the answers only as the model saw them: `"question"="answer", …`. */
function quotedAnswers(text: string): string {
  const pairs = text.slice(0, MAX_QUOTED_ANSWERS_LENGTH).matchAll(QUOTED_ANSWER);
  return joinAnswers(Array.from(pairs, ([, answer]) => answer));
}

function joinAnswers(answers: (string | undefined)[]): string {
  return answers.filter((answer) => answer && answer !== NOTES_ONLY).join('\n');
}

function resultText({ content }: MessageBlock): string {
  return typeof content === 'string' ? content : textOf(messageBlocks.parse(content));
}
