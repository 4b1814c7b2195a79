import { blocksOf, maybe, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

const flag = maybe(z.boolean());
const origin = maybe(z.object({ kind: maybeText }));

const blockSchema = z.object({
  type: maybeText,
  text: maybeText,
  thinking: maybeText,
  id: maybeText,
  name: maybeText,
  input: z.unknown().optional(),
  tool_use_id: maybeText,
  content: z.unknown().optional(),
  is_error: flag,
});
export type Block = z.infer<typeof blockSchema>;

export const contentSchema = blocksOf(blockSchema);

export const recordSchema = z.object({
  type: z.string(),
  subtype: maybeText,
  uuid: maybeText,
  parentUuid: maybe(z.string().nullable()),
  logicalParentUuid: maybeText,
  leafUuid: maybe(z.string().nullable()),
  rewound: flag,
  timestamp: maybeText,
  sessionId: maybeText,
  cwd: maybeText,
  forkedFrom: maybe(z.object({ sessionId: maybeText })),
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  origin,
  permissionMode: maybeText,
  effort: maybeText,
  summary: maybeText,
  content: maybeText,
  message: maybe(z.object({ id: maybeText, model: maybeText, content: contentSchema })),
  attachment: maybe(
    z.object({
      type: maybeText,
      prompt: contentSchema,
      commandMode: maybeText,
      source_uuid: maybeText,
      isMeta: flag,
      origin,
    }),
  ),
});
export type ClaudeRecord = z.infer<typeof recordSchema>;

export const BOOKKEEPING: ReadonlySet<string> = new Set([
  'agent-color',
  'agent-name',
  'agent-setting',
  'ai-title',
  'api-request',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'call-started',
  'cost-state',
  'custom-title',
  'file-history-delta',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'pr-link',
  'progress',
  'queue-operation',
  'summary',
  'tag',
  'tools-used',
  'worktree-state',
]);

export function textOf(blocks: Block[]): string {
  return blocks
    .flatMap(({ type, text }) => (type === 'image' || type === 'document' ? `[${type}]` : (text ?? [])))
    .join('\n');
}
