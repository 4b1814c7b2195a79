// What claude is known to write. `confer doctor` reports the rest, as it may hold words that are not being shown.
import type { ReadEvent } from '@confer/adapter-kit';
import type { ClaudeRecord } from './records.js';

const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** All but `user`, `assistant`, `attachment` and `system` are bookkeeping. */
const RECORDS = names(`
  agent-color agent-name agent-setting ai-title api-request api-request-blob api-request-route api-request-shape
  artifact-autoreact-ledger artifact-comment-monitor assistant atis-latch attachment attribution-snapshot
  bridge-session call-started content-replacement continued-in cost-state custom-title ended-by-model
  file-history-delta file-history-snapshot fork-context-ref frame-link isolation-latch last-prompt
  marble-origami-commit marble-origami-reset marble-origami-snapshot mode permission-mode pr-link progress
  queue-operation relocated speculation-accept summary system tag task-summary tools-used user worktree-state
`);

/** All but `queued_command` are context that the program added. */
const ATTACHMENTS = names(`
  agent_listing_delta already_read_file auto_mode auto_mode_exit bash_output_audience_note batching_reminder
  batching_reminder_sent command_permissions compact_file_reference credential_org date date_change
  deferred_tools_delta deferred_tools_record diagnostics directory dynamic_skill edited_text_file environment file
  goal_status hook_additional_context hook_blocking_error hook_cancelled hook_deferred_tool
  hook_error_during_execution hook_non_blocking_error hook_permission_decision hook_plugin_listing
  hook_stopped_continuation hook_success hook_system_message inlined_image_paths instructions invoked_skills
  max_turns_reached mcp_dropped_tools_delta mcp_instructions_delta mcp_resource memory_update model nested_memory
  opened_file_in_ide output_style output_style_instructions output_token_usage pdf_reference plan_file_reference
  plan_mode plan_mode_exit plan_mode_reentry prompt_snapshot queued_command read_truncation_notice relevant_memories
  remote_session_change sandbox_instructions selected_lines_in_diff selected_lines_in_ide session_context
  session_cron_carry silent_turn_reminder skill_listing structured_output task_reminder task_status team_context
  teammate_shutdown_batch thinking_drop todo_reminder token_usage tool_search_usage_reminder total_tokens_reminder
  ultra_effort_enter ultra_effort_exit ultrathink_effort unknown_command_fallback workflow_keyword_request
  workflow_size_guideline_change
`);

/** Notices of the program, apart from `local_command`. */
const SYSTEM_SUBTYPES = names(`
  agents_killed api_error away_summary bridge_status compact_boundary informational local_command
  microcompact_boundary model_fallback model_refusal_fallback model_refusal_no_fallback permission_retry
  scheduled_task_fire stop_hook_summary turn_duration
`);

/** Who sent a prompt. Only `human` is a person at the keyboard. */
const ORIGINS = names(`
  auto-continuation channel coordinator human peer task-notification
`);

/** The tools that the API runs itself have further types, which end like the calls and results here. */
const BLOCKS = names(`
  document fallback image redacted_thinking text thinking tool_result tool_use
`);

/** An `unknown` event for the record, or for each item in it, that is of no known type. */
export function unknownIn({ type, subtype, attachment, origin, message }: ClaudeRecord): ReadEvent[] {
  if (!RECORDS.has(type)) return [{ type: 'unknown', recordType: type }];

  const unknown: ReadEvent[] = [];
  function check(where: string, name: string | undefined, known: ReadonlySet<string>): void {
    if (name !== undefined && !known.has(name)) unknown.push({ type: 'unknown', recordType: `${where}/${name}` });
  }
  if (type === 'system') check('system', subtype, SYSTEM_SUBTYPES);
  if (type === 'attachment') check('attachment', attachment?.type, ATTACHMENTS);
  check('origin', (origin ?? attachment?.origin)?.kind, ORIGINS);
  if (type === 'user' || type === 'assistant') {
    for (const block of message?.content ?? []) {
      const isOfApiTool = block.type?.endsWith('_tool_use') || block.type?.endsWith('_tool_result');
      if (!isOfApiTool) check('block', block.type, BLOCKS);
    }
  }
  return unknown;
}
