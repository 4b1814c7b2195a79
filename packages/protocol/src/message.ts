import * as z from 'zod';

export const roleSchema = z.enum(['user', 'assistant']);
export type Role = z.infer<typeof roleSchema>;

/** Something that happened during a message and is shown only on request. */
export const detailSchema = z.object({
  type: z.enum(['tool_call', 'tool_result', 'shell', 'reasoning', 'compaction', 'command', 'context']),
  text: z.string(),
  /** The tool's native name. */
  name: z.string().optional(),
  /** Pairs a tool's result with its call. */
  callId: z.string().optional(),
  isError: z.boolean().optional(),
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
