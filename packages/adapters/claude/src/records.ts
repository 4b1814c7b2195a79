import { type MessageBlock, maybe, maybeFlag, maybeText, messageBlocks, type ReadEvent } from '@confer/adapter-kit';
import * as z from 'zod';

const origin = maybe(z.object({ kind: maybeText }));

const answersSchema = z.object({
  questions: z.array(z.unknown()),
  /** By the text of the question, as are the annotations. */
  answers: maybe(z.record(z.string(), z.unknown())),
  annotations: maybe(z.record(z.string(), maybe(z.object({ notes: maybeText })))),
  /** Free text, given in place of answers. */
  response: maybeText,
});
export type Answers = z.infer<typeof answersSchema>;

/** Nearly every result is of another tool, and a failed parse is slow, so the key is looked for first. */
function answersIn(result: unknown): Answers | null {
  const hasQuestions = typeof result === 'object' && result !== null && 'questions' in result;
  return (hasQuestions && answersSchema.safeParse(result).data) || null;
}

export const recordSchema = z.object({
  type: z.string(),
  subtype: maybeText,
  uuid: maybeText,
  parentUuid: maybe(z.string().nullable()),
  logicalParentUuid: maybeText,
  leafUuid: maybe(z.string().nullable()),
  rewound: maybeFlag,
  timestamp: maybeText,
  sessionId: maybeText,
  cwd: maybeText,
  forkedFrom: maybe(z.object({ sessionId: maybeText })),
  isSidechain: maybeFlag,
  isMeta: maybeFlag,
  isCompactSummary: maybeFlag,
  isApiErrorMessage: maybeFlag,
  origin,
  promptSource: maybeText,
  /** Set on the text that a skill's tool call loads. */
  sourceToolUseID: maybeText,
  /** Set on the prompt that carries an approved plan into a cleared context. */
  planContent: maybeText,
  /** The answers to questions, or null for any other result: those repeat whole files. */
  toolUseResult: z.unknown().transform(answersIn).optional(),
  permissionMode: maybeText,
  effort: maybeText,
  summary: maybeText,
  content: maybeText,
  message: maybe(z.object({ id: maybeText, model: maybeText, content: messageBlocks, usage: z.unknown().optional() })),
  /** Only the earliest versions save it. */
  costUSD: z.unknown().optional(),
  attachment: maybe(
    z.object({
      type: maybeText,
      prompt: messageBlocks,
      commandMode: maybeText,
      source_uuid: maybeText,
      isMeta: maybeFlag,
      origin,
    }),
  ),
});
export type ClaudeRecord = z.infer<typeof recordSchema>;

export function textOf(blocks: MessageBlock[]): string {
  return blocks
    .map(({ type, text }) => (type === 'image' || type === 'document' ? `[${type}]` : text))
    .filter((text) => text !== undefined)
    .join('\n');
}

export function isToolResult(block: MessageBlock): boolean {
  return block.type === 'tool_result';
}

export function asContext(blocks: MessageBlock[]): ReadEvent[] {
  return [{ type: 'context', text: textOf(blocks) }];
}
