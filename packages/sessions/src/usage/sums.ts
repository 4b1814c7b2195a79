import type { SavedCall, Usage, UsageOutput, UsageRow } from '@confer/protocol';
import { CALL } from './call.js';

const COUNTS = ['input', 'cached', 'cacheWrite', 'output', 'reasoning'] as const;
/** Costs are given to a hundred-millionth of a dollar, which hides what floating-point sums add. */
const COST_PRECISION = 1e8;

export function noUsage(): Usage {
  return {
    input: null,
    cached: null,
    cacheWrite: null,
    output: null,
    reasoning: null,
    cost: null,
    listPrice: 0,
    calls: 0,
    unpriced: 0,
    unsaved: { input: 0, cached: 0, cacheWrite: 0, output: 0, reasoning: 0 },
  };
}

/** `listPrice` is the estimate for a call without a cost of its own. */
export function addCall(sum: Usage, call: SavedCall, listPrice: number | undefined): void {
  const input = call[CALL.input];
  const cached = call[CALL.cached];
  const cacheWrite = call[CALL.cacheWrite];
  const output = call[CALL.output];
  const reasoning = call[CALL.reasoning];
  const { unsaved } = sum;
  sum.calls++;
  sum.input = plus(sum.input, input);
  sum.cached = plus(sum.cached, cached);
  sum.cacheWrite = plus(sum.cacheWrite, cacheWrite);
  sum.output = plus(sum.output, output);
  sum.reasoning = plus(sum.reasoning, reasoning);
  if (input === null) unsaved.input++;
  if (cached === null) unsaved.cached++;
  if (cacheWrite === null) unsaved.cacheWrite++;
  if (output === null) unsaved.output++;
  if (reasoning === null) unsaved.reasoning++;

  const cost = call[CALL.cost] ?? listPrice ?? null;
  sum.cost = plus(sum.cost, cost);
  sum.listPrice += listPrice ?? 0;
  if (cost === null) sum.unpriced++;
}

export function sumUsage(parts: readonly Usage[]): Usage {
  const sum = noUsage();
  for (const part of parts) {
    for (const name of COUNTS) {
      sum[name] = plus(sum[name], part[name]);
      sum.unsaved[name] += part.unsaved[name];
    }
    sum.cost = plus(sum.cost, part.cost);
    sum.listPrice += part.listPrice;
    sum.calls += part.calls;
    sum.unpriced += part.unpriced;
  }
  return { ...sum, cost: sum.cost && rounded(sum.cost), listPrice: rounded(sum.listPrice) };
}

/** One report from several on different sessions. Rows with the same key become one. */
export function joinReports(reports: readonly [UsageOutput, ...UsageOutput[]]): UsageOutput {
  const { by } = reports[0];
  const rows = new Map<string, UsageRow>();
  for (const row of reports.flatMap((report) => report.rows)) {
    const identity = JSON.stringify([row.key, row.ref]);
    rows.set(identity, { ...row, ...sumUsage([rows.get(identity) ?? noUsage(), row]) });
  }
  const isTime = by === 'day' || by === 'week' || by === 'month';
  return {
    by,
    total: sumUsage(reports.map(({ total }) => total)),
    rows: [...rows.values()].sort(isTime ? byKey : costliestFirst),
    sessions: reports.reduce((sum, { sessions }) => sum + sessions, 0),
    sessionsWithoutUsage: reports.reduce((sum, { sessionsWithoutUsage }) => sum + sessionsWithoutUsage, 0),
    unpricedModels: [...new Set(reports.flatMap(({ unpricedModels }) => unpricedModels))].sort(),
    warnings: reports.flatMap(({ warnings }) => warnings),
  };
}

function byKey(a: UsageRow, b: UsageRow): number {
  return (a.key ?? '') < (b.key ?? '') ? -1 : 1;
}

function costliestFirst(a: UsageRow, b: UsageRow): number {
  return (b.cost ?? 0) - (a.cost ?? 0) || (b.input ?? 0) - (a.input ?? 0) || byKey(a, b);
}

function plus(sum: number | null, amount: number | null): number | null {
  return amount === null ? sum : (sum ?? 0) + amount;
}

function rounded(cost: number): number {
  return Math.round(cost * COST_PRECISION) / COST_PRECISION;
}
