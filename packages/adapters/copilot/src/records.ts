import { listOf, maybe, maybeFlag, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

const dataSchema = z.object({
  content: maybeText,
  message: maybeText,
  summary: maybeText,
  source: maybeText,
  infoType: maybeText,
  isAutopilotContinuation: maybeFlag,
  parentToolCallId: maybeText,
  reasoningText: maybeText,
  summaryContent: maybeText,
  model: maybeText,
  newModel: maybeText,
  reasoningEffort: maybeText,
  context: maybe(z.object({ cwd: maybeText })),
  attachments: listOf(
    z.object({ type: maybeText, displayName: maybeText, path: maybeText, title: maybeText, mimeType: maybeText }),
  ),
  toolRequests: listOf(z.object({ toolCallId: maybeText, name: maybeText, arguments: z.unknown().optional() })),
  toolCallId: maybeText,
  arguments: maybe(z.object({ command: maybeText })),
  success: maybeFlag,
  shellExecution: maybe(z.object({ exitCode: maybe(z.int()) })),
  isUserRequested: maybeFlag,
  result: maybe(z.object({ content: maybeText, kind: maybeText, feedback: maybeText })),
  error: z.unknown().optional(),
  usage: maybe(z.looseObject({ model: maybeText })),
  modelMetrics: maybe(z.record(z.string(), z.unknown())),
});
export type Data = z.infer<typeof dataSchema>;

export const recordSchema = z.object({
  type: z.string(),
  id: maybeText,
  timestamp: maybeText,
  agentId: maybeText,
  data: z.preprocess((data) => data ?? {}, dataSchema),
});
export type CopilotRecord = z.infer<typeof recordSchema>;

/** Families of records that hold neither a prompt nor a reply. */
const SILENT_FAMILIES =
  /^(auto_mode_switch|capabilities|commands?|elicitation|exit_plan_mode|external_tool|factory|hook|mcp|mcp_app|model|pending_messages|permission|sampling|session_limits_exhausted|skill|subagent|tool|tool_search|ui|user_input)\./;
/** Words do turn up in the `session` and `assistant` families, so only these members of them are passed over. */
const SILENT_SESSION_RECORDS =
  /^session\.(start|resume|shutdown|idle|info|warning|handoff|truncation|import_legacy|binary_asset|custom_notification|(auto_mode|canvas|compaction|context|extensions|managed_settings|schedule|snapshot|usage)[._].+|\w+_(changed|loaded|updated))$/;
const SILENT_ASSISTANT_RECORDS =
  /^assistant\.(idle|intent|reasoning|usage|message_start|server_tool_progress|turn_\w+|\w+_delta)$/;

export function isBookkeeping(type: string): boolean {
  if (type === 'abort' || type === 'system.message') return true;
  return [SILENT_FAMILIES, SILENT_SESSION_RECORDS, SILENT_ASSISTANT_RECORDS].some((known) => known.test(type));
}
