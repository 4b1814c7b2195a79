import {
  countsIn,
  isoTime,
  jsonText,
  lessOf,
  type ModelCall,
  maybeText,
  type ReadEvent,
  sumOf,
  usageEvents,
} from '@confer/adapter-kit';
import { columnsOf, type Query, selection } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';

const COUNTS = ['input_tokens', 'output_tokens', 'cache_read_tokens', 'cache_write_tokens', 'cost'];
const LEDGER = { text: ['model'], numbers: ['created_timestamp', ...COUNTS] };
const TOTALS = { text: ['model_config_json'], numbers: COUNTS.map((name) => `accumulated_${name}`) };

const modelSchema = jsonText(z.object({ model_name: maybeText }));

/** The ledger has a row for each call, and none for a fork's copies. From before it, there are only the totals. */
export function usageOf(query: Query, id: string): ReadEvent[] {
  const hasLedger = columnsOf(query, 'usage_ledger').size > 0;
  const ledger = `SELECT ${selection(query, 'usage_ledger', LEDGER)} FROM usage_ledger WHERE session_id = ? ORDER BY id`;
  const rows = hasLedger ? query(ledger, [id]) : [];
  const calls = rows.map((row) => ({
    ...callOf(countsIn(row)),
    model: maybeText.parse(row.model),
    timestamp: isoTime(Number(row.created_timestamp) * 1000),
  }));

  const [totals] = query(`SELECT ${selection(query, 'sessions', TOTALS)} FROM sessions WHERE id = ?`, [id]);
  const earlier = callOf((name) =>
    lessOf(countsIn(totals)(`accumulated_${name}`), sumOf(...rows.map((row) => countsIn(row)(name)))),
  );
  const model = modelSchema.parse(totals?.model_config_json)?.model_name;
  // Sums of costs differ in their last digits, which is no call.
  const rest = earlier.input || earlier.output ? [{ ...earlier, model, isTotal: true }] : [];
  return [...rest, ...calls].flatMap(usageEvents);
}

function callOf(count: (name: string) => number | undefined): ModelCall {
  return {
    input: lessOf(count('input_tokens'), count('cache_write_tokens')),
    cached: count('cache_read_tokens'),
    cacheWrite: count('cache_write_tokens'),
    output: count('output_tokens'),
    cost: count('cost'),
  };
}
