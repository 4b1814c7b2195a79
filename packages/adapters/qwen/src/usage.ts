import { countsIn, lessOf, type ReadEvent, usageEvents } from '@confer/adapter-kit';
import type { QwenRecord, State } from './records.js';

/** Telemetry comes before each reply and repeats its counts. It also has the calls for summaries, so it is preferred. */
export function usageOf(record: QwenRecord, state: State, subagentModel: string | undefined): ReadEvent[] {
  const event = record.systemPayload?.uiEvent;
  const isTelemetry = event?.['event.name'] === 'qwen-code.api_response';
  state.hasTelemetry ||= isTelemetry;
  // A fork's copied calls are its parent's, and a sub-agent's calls are in its own file too.
  if (record.forkedFrom || event?.subagent_name) return [];

  if (isTelemetry) {
    const count = countsIn(event);
    const input = count('input_token_count');
    return usageEvents({
      id: record.uuid,
      model: event.model,
      input,
      cached: count('cached_content_token_count'),
      // Only some providers include the thoughts in their output count, and all do in the total.
      output: lessOf(count('total_token_count'), input) || count('output_token_count'),
      reasoning: count('thoughts_token_count'),
    });
  }
  if (state.hasTelemetry) return [];
  const count = countsIn(record.usageMetadata);
  const input = count('promptTokenCount');
  return usageEvents({
    id: record.uuid,
    model: record.model ?? subagentModel,
    input,
    cached: count('cachedContentTokenCount'),
    output: lessOf(count('totalTokenCount'), input) || count('candidatesTokenCount'),
    reasoning: count('thoughtsTokenCount'),
  });
}
