// A fork, and some sub-agents, begin with a copy of their parent's calls. So sessions are gone through from the
// ancestors down, and a call belongs to the first that has it. That takes the ancestors of the sessions that were
// asked for, whether or not those are counted themselves.
import { folderNamer } from '@confer/host';
import type { SavedUsage, Session, Usage, UsageInput, UsageOutput, UsageRow } from '@confer/protocol';
import { spanOf } from '../activity.js';
import { CALL } from './call.js';
import { periodNamer } from './periods.js';
import type { Pricer } from './prices.js';
import { addCall, joinReports, noUsage, sumUsage } from './sums.js';
import { Tree, type UsageLedger, type UsageSubject } from './tree.js';

/** The usage of the chosen sessions or, with `input.session`, of that one and its sub-agents. Dates are ISO ones. */
export async function reportUsage<S extends UsageSubject>(
  ledger: UsageLedger<S>,
  chosen: S[],
  input: UsageInput,
): Promise<UsageOutput> {
  const by = input.by ?? (input.session === undefined ? 'day' : 'model');
  const periodOf = by === 'day' || by === 'week' || by === 'month' ? periodNamer(by, input.timeZone) : undefined;
  const tree = new Tree(chosen);
  if (input.session !== undefined) await tree.addSubagents(ledger);
  const counted = new Set(tree.sessions);
  await tree.addAncestors(ledger);
  const saved = await ledger.usageOf(tree.sessions);
  const pricers = await pricersFor(saved.values());

  const [since, until] = datesOf(input);
  const hasDates = Number.isFinite(since) || Number.isFinite(until);
  const projectOf = folderNamer();
  const sums = new Map<string | null, Usage>();
  const unpricedModels = new Set<string>();
  const seenByKind = new Map<string, Set<number>>();
  const tops = new Map<string, S>();
  const topsWithUsage = new Set<string>();

  for (const session of tree.ancestorsFirst()) {
    const { models = [], calls = [] } = saved.get(session.key) ?? {};
    const seen = seenByKind.get(session.kind) ?? new Set();
    seenByKind.set(session.kind, seen);
    const isCounted = counted.has(session);
    const top = tree.topOf(session, input.session === undefined ? undefined : chosen[0]);
    if (isCounted) tops.set(top.key, top);
    if (isCounted && calls.length > 0) topsWithUsage.add(top.key);
    const lastActive = session.updatedAt ? Date.parse(session.updatedAt) / 1000 : null;
    const ownKeys: Partial<Record<UsageOutput['by'], string | null>> = {
      agent: session.kind,
      project: projectOf(top.cwd),
      session: top.key,
    };
    const ownKey = ownKeys[by] ?? null;

    for (const call of calls) {
      const id = call[CALL.id];
      if (id !== null && seen.has(id)) continue;
      if (id !== null) seen.add(id);
      const seconds = call[CALL.seconds] ?? lastActive;
      const isInDates = seconds === null ? !hasDates : seconds >= since && seconds <= until;
      if (!isCounted || !isInDates) continue;

      const modelIndex = call[CALL.model];
      const model = modelIndex === null ? undefined : models[modelIndex];
      let key = ownKey;
      if (by === 'model') key = model ?? null;
      else if (periodOf && seconds !== null) key = periodOf(seconds);
      let listPrice: number | undefined;
      if (call[CALL.cost] === null && model !== undefined) {
        const pricer = pricers.get(model);
        if (pricer) listPrice = pricer(call, seconds ?? 0);
        else unpricedModels.add(model);
      }
      const sum = sums.get(key) ?? noUsage();
      if (sum.calls === 0) sums.set(key, sum);
      addCall(sum, call, listPrice);
    }
  }

  const rows = [...sums].map(([key, sum]): UsageRow => ({ key, ...sum }));
  return joinReports([
    {
      by,
      total: sumUsage(rows),
      rows: by === 'session' ? await withNames(ledger, rows, tops) : rows,
      sessions: tops.size,
      sessionsWithoutUsage: tops.size - topsWithUsage.size,
      unpricedModels: [...unpricedModels],
      warnings: [],
    },
  ]);
}

/** The first and the last second in which a call counts. */
function datesOf({ since, until, on }: UsageInput): [number, number] {
  const [first, last] = on === undefined ? [] : spanOf(on);
  const seconds = (...moments: (string | undefined)[]): number[] =>
    moments.flatMap((moment) => (moment ? Date.parse(moment) / 1000 : []));
  return [Math.max(...seconds(since, first)), Math.min(...seconds(until, last))];
}

/** The price list is large, and is loaded only where a call has no cost of its own. */
async function pricersFor(all: Iterable<SavedUsage | undefined>): Promise<Map<string, Pricer | undefined>> {
  const withoutCost = [...all].filter((usage) => usage?.calls.some((call) => call[CALL.cost] === null));
  const models = new Set(withoutCost.flatMap((usage) => usage?.models ?? []));
  if (models.size === 0) return new Map();
  const { pricerFor } = await import('./prices.js');
  return new Map([...models].map((model) => [model, pricerFor(model)]));
}

async function withNames<S extends UsageSubject>(
  ledger: UsageLedger<S>,
  rows: UsageRow[],
  sessions: ReadonlyMap<string, S>,
): Promise<UsageRow[]> {
  const shown = await ledger.present(rows.map(({ key }) => sessions.get(key ?? '') as S));
  return rows.map((row, at) => {
    const { sessionId, ref, name, kind } = shown[at] as Session;
    return { ...row, key: sessionId, ref, name, kind };
  });
}
