import { pageOf } from '@confer/host';
import type { ListInput, ListOutput } from '@confer/protocol';
import { isSubagent, newestFirst } from './catalog/entry.js';
import { loadCatalog } from './catalog/load.js';
import { present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';
import { sessionFilter } from './filters.js';

export async function listSessions(context: Context, input: ListInput): Promise<ListOutput> {
  if (context.elsewhere) return (await import('./elsewhere/merge.js')).listEverywhere(context, input);
  const passes = sessionFilter(context, input);
  const catalog = await withRepair(context, () => loadCatalog(context));
  const matching = catalog.entries.filter(passes).sort(newestFirst);
  const shown = input.subagents ? matching : matching.filter((entry) => !isSubagent(entry));
  const { items, nextOffset } = pageOf(shown, input);
  return {
    sessions: items.map((entry) => present(catalog, entry)),
    total: shown.length,
    nextOffset,
    hiddenSubagents: matching.length - shown.length,
    filteredOut: catalog.entries.length - matching.length,
    warnings: catalog.warnings,
  };
}
