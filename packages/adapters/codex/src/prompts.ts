// Tells what a person typed from what codex and its apps wrap around it, or send in their name.
import { listOf, maybeText, parseObject, type ReadEvent } from '@confer/adapter-kit';
import * as z from 'zod';
import type { Part } from './records.js';

const EDITOR_CONTEXT =
  /^\s*(# (Context from my IDE setup|Files (mentioned|pasted) by the user|In app browser|Selected text)|<in-app-browser-context)/;
const REQUEST_HEADING = /^## My request(?: for Codex)?:/m;
/** Comments on a diff or a page stand among the editor's context, but a person wrote them. */
const COMMENTS_HEADING = /^# (?:Diff|Browser) comments:/m;
const FILES_HEADING = '# Files mentioned by the user:';
const IMAGE_FILE = /\.(png|jpe?g|gif|webp)$/i;
const IMAGE_WRAPPER = /^<\/?image\b[^\n]*>$/;
const SCHEDULED_WAKE_UP = /^\s*<heartbeat>/;
const QUESTION_REPLY = /^\s*<send_user_message_question_reply>([\s\S]*)<\/send_user_message_question_reply>\s*$/;

const repliesSchema = listOf(z.object({ answer: maybeText }));
const answersSchema = z.record(z.string(), z.object({ answers: listOf(z.string()) }));

/** A prompt's typed words as one text, followed by what was wrapped around them. */
export function promptEvents(parts: Part[]): ReadEvent[] {
  const lines: string[] = [];
  const wrappers: ReadEvent[] = [];
  for (const { type, text } of parts) {
    if (type?.endsWith('image')) lines.push('[image]');
    else if (type?.endsWith('audio')) lines.push('[audio]');
    else if (text !== undefined && !IMAGE_WRAPPER.test(text)) {
      const { typed, context } = splitPrompt(text);
      lines.push(typed);
      if (context) wrappers.push({ type: 'context', text: context });
    }
  }
  return [{ type: 'text', role: 'user', text: lines.join('\n') }, ...wrappers];
}

/** What a person chose and wrote in answer to `request_user_input`. */
export function answerEvents(output: string): ReadEvent[] {
  const byQuestion = answersSchema.safeParse(parseObject(output)?.answers).data ?? {};
  const lines = Object.values(byQuestion).flatMap(({ answers }) =>
    answers
      // This option is only the way to the field for a note.
      .filter((answer) => answer !== 'None of the above' || answers.length === 1)
      .map((answer) => answer.replace(/^user_note: /, '')),
  );
  return [{ type: 'text', role: 'user', text: lines.join('\n') }];
}

function splitPrompt(text: string): { typed: string; context?: string } {
  if (SCHEDULED_WAKE_UP.test(text)) return { typed: '', context: text };
  const answers = answersInReply(text);
  if (answers.length > 0) return { typed: answers.join('\n'), context: text };

  const heading = EDITOR_CONTEXT.test(text) ? REQUEST_HEADING.exec(text) : null;
  if (!heading) return { typed: text };
  const context = text.slice(0, heading.index);
  const request = text.slice(heading.index + heading[0].length).trim();
  const commentsAt = context.search(COMMENTS_HEADING);
  const comments = commentsAt < 0 ? [] : [context.slice(commentsAt).trim()];
  return { typed: [...comments, request, ...fileLabels(context)].join('\n'), context };
}

function answersInReply(text: string): string[] {
  const json = QUESTION_REPLY.exec(text)?.[1];
  if (json === undefined) return [];
  const replies = parseObject(`{"replies":${json}}`)?.replies;
  return repliesSchema.parse([replies].flat()).flatMap(({ answer }) => answer ?? []);
}

/** Images are left out, as the prompt holds them as parts of their own. */
function fileLabels(context: string): string[] {
  const [section = ''] = context.split(FILES_HEADING)[1]?.split('\n# ') ?? [];
  return [...section.matchAll(/^## (.+?): /gm)]
    .map(([, name = '']) => name)
    .filter((name) => !IMAGE_FILE.test(name))
    .map((name) => `[file: ${name}]`);
}
