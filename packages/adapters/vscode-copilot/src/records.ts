import { listOf, maybe, maybeNumber, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

const anything = z.unknown().optional();
const uriSchema = z.object({ fsPath: maybeText, path: maybeText });
/** Plain text, or Markdown in an object. */
const wording = maybe(z.union([z.string(), z.object({ value: z.string() }).transform(({ value }) => value)]));

const partSchema = z.object({
  /** A text has none. */
  kind: maybeText,
  value: maybe(z.union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))])),
  content: wording,
  name: maybeText,
  inlineReference: maybe(uriSchema.extend({ name: maybeText, uri: maybe(uriSchema) })),
  uri: maybe(uriSchema),
  toolId: maybeText,
  toolCallId: maybeText,
  invocationMessage: wording,
  toolSpecificData: maybe(z.object({ commandLine: maybe(z.object({ original: maybeText })) })),
});
export type Part = z.infer<typeof partSchema>;

const roundSchema = z.object({
  response: maybeText,
  thinking: maybe(z.object({ text: anything })),
  toolCalls: listOf(z.object({ id: maybeText, name: maybeText, arguments: anything })),
});
export type Round = z.infer<typeof roundSchema>;

/** A prompt and its whole reply. */
const requestSchema = z.object({
  requestId: maybeText,
  timestamp: maybeNumber,
  modelId: maybeText,
  message: z.union([z.string(), z.object({ text: z.string() }).transform(({ text }) => text)]),
  variableData: maybe(z.object({ variables: listOf(z.object({ kind: maybeText })) })),
  response: listOf(partSchema),
  result: maybe(
    z.object({
      errorDetails: maybe(z.object({ message: maybeText })),
      metadata: maybe(
        z.object({
          toolCallRounds: listOf(roundSchema),
          toolCallResults: maybe(z.record(z.string(), z.unknown())),
        }),
      ),
    }),
  ),
  promptTokens: maybeNumber,
  completionTokens: maybeNumber,
  shouldBeRemovedOnSend: maybe(z.object({ afterUndoStop: maybeText })),
});
export type Request = z.infer<typeof requestSchema>;

export const chatSchema = z.object({
  creationDate: maybeNumber,
  customTitle: maybeText,
  computedTitle: maybeText,
  requests: z.array(maybe(requestSchema)).catch([]),
});
export type Chat = z.infer<typeof chatSchema>;
