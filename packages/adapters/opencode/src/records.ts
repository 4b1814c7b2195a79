import { listOf, maybe, maybeFlag, maybeNumber, maybeText, type Source } from '@confer/adapter-kit';
import * as z from 'zod';
import type { Folders } from './file-layout.js';

/** As the JSON store saves a session. Database rows are brought into the same shape. */
export const sessionSchema = z.object({
  id: z.string(),
  parentID: maybeText,
  directory: maybeText,
  title: maybeText,
  revert: maybe(z.object({ messageID: maybeText, partID: maybeText })),
  time: maybe(z.object({ created: maybeNumber, updated: maybeNumber, archived: maybeNumber })),
});
type OpencodeSession = z.infer<typeof sessionSchema>;

export interface OpencodeSource extends Source {
  session: OpencodeSession;
  /** Where the JSON store has its messages and their parts. Without it, `path` is a database. */
  folders?: Folders;
  /** How far this copy of the session got. */
  progress: { messages: number; lastMs: number };
}

const resultSchema = z.object({ exit: maybe(z.int()), answers: z.unknown().optional() });

export const partSchema = z.object({
  type: z.string(),
  id: maybeText,
  text: maybeText,
  synthetic: maybeFlag,
  ignored: maybeFlag,
  mime: maybeText,
  filename: maybeText,
  name: maybeText,
  prompt: maybeText,
  tool: maybeText,
  callID: maybeText,
  tokens: z.unknown().optional(),
  cost: maybeNumber,
  state: maybe(
    z.object({
      status: maybeText,
      input: z.unknown().optional(),
      output: maybeText,
      error: z.unknown().optional(),
      metadata: maybe(resultSchema),
      structured: maybe(resultSchema),
      content: listOf(z.object({ text: maybeText })),
    }),
  ),
});
export type Part = z.infer<typeof partSchema>;

/** The `data` of a `message` row, and of a `session_message` row, which holds its parts itself. */
export const messageSchema = z.object({
  role: maybeText,
  modelID: maybeText,
  variant: maybeText,
  tokens: z.unknown().optional(),
  cost: maybeNumber,
  model: maybe(z.object({ id: maybeText, variant: maybeText })),
  /** True on a compaction's reply, an object on user messages, and the text itself in the newer table. */
  summary: z.unknown().optional(),
  time: maybe(z.object({ created: maybeNumber })),
  error: maybe(z.object({ name: maybeText, message: maybeText, data: maybe(z.object({ message: maybeText })) })),
  text: maybeText,
  command: maybeText,
  /** Version 2 wraps a shell command's output in an object. */
  output: maybe(z.union([z.string(), z.object({ output: z.string() }).transform(({ output }) => output)])),
  path: maybe(z.object({ cwd: maybeText })),
  /** The earliest JSON files hold their parts themselves. */
  parts: listOf(partSchema),
  files: listOf(z.object({ mime: maybeText, name: maybeText })),
  content: listOf(partSchema),
});

/** One message from either store. An undefined `data` or part is one that could not be parsed. */
export interface StoredMessage {
  id: string;
  /** The row's type in the newer table, and otherwise the role. */
  type: string | undefined;
  createdMs: number | undefined;
  data: z.infer<typeof messageSchema> | undefined;
  parts: (Part | undefined)[];
}
