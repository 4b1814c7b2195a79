import * as z from 'zod';

export const roleSchema = z.enum(['user', 'assistant']);
export type Role = z.infer<typeof roleSchema>;

const todoSchema = z.object({
  id: z.string().optional(),
  /** Left out by an update that only changes the state. */
  text: z.string().optional(),
  state: z.enum(['open', 'active', 'closed']).optional(),
});
export type Todo = z.infer<typeof todoSchema>;

/** Something that happened during a message and is shown only on request. */
export const detailSchema = z.object({
  type: z.enum(['tool_call', 'tool_result', 'shell', 'reasoning', 'compaction', 'command', 'context']),
  text: z.string(),
  /** The tool's native name. */
  name: z.string().optional(),
  /** Pairs a tool's result with its call. */
  callId: z.string().optional(),
  isError: z.boolean().optional(),
  /** Of a command's result. Some agents set `isError` only when the tool itself fails. */
  exitCode: z.int().optional(),
  /** It happened after this many UTF-16 units of the message's text. */
  textOffset: z.int().optional(),
  /** The files that a call writes, as the agent named them. */
  changedFiles: z.array(z.string()).optional(),
  /** Set on a call whose text is a plan for the user to approve. */
  isPlan: z.boolean().optional(),
  /** A call's to-do list. A partial one adds to the list so far, and changes the items whose ids it names. */
  todos: z.object({ items: z.array(todoSchema), isPartial: z.boolean().optional() }).optional(),
});
export type Detail = z.infer<typeof detailSchema>;

/** One role's whole turn on the active branch. */
export const messageSchema = z.object({
  index: z.int().nonnegative(),
  role: roleSchema,
  text: z.string(),
  timestamp: z.string().nullable(),
  /** Native tool names in call order, with adjacent repeats collapsed. */
  tools: z.array(z.string()),
  details: z.array(detailSchema).optional(),
});
export type Message = z.infer<typeof messageSchema>;
