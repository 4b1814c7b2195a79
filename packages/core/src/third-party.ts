import type { Loaded } from '@confer/adapter-host';
import type { Adapter } from '@confer/adapter-kit';
import { builtInAdapters } from './adapters.js';
import type { Context } from './context.js';
import type { Lifetime } from './lifetime.js';

/** Makes a function that loads the third-party adapters once, and again when the setting changes. */
export function thirdPartyLoader(
  place: Pick<Context, 'host' | 'conferHome'>,
  others: readonly Adapter[],
  lifetime: Lifetime,
): (sources: readonly string[]) => Promise<Loaded[]> {
  let hosted: { sources: string; loading: Promise<Loaded[]> } | undefined;
  return async (sources) => {
    if (sources.length === 0) return [];
    const { loadAdapters } = await import('@confer/adapter-host/load');
    if (hosted?.sources === sources.join('\0')) return hosted.loading;
    const loading = loadAdapters(
      place,
      sources,
      others.filter((adapter) => !builtInAdapters.includes(adapter)).map(({ kind }) => kind),
    );
    hosted = { sources: sources.join('\0'), loading };
    lifetime.onClose(async () => {
      hosted = undefined;
      for (const loaded of await loading) await loaded.stop();
    });
    return loading;
  };
}

/** A user's own adapter takes the place of a built-in one of its kind. */
export function withThirdParty(adapters: readonly Adapter[], thirdParty: readonly Loaded[]): Adapter[] {
  const own = thirdParty.flatMap(({ adapter }) => adapter ?? []);
  return [...adapters.filter(({ kind }) => !own.some((adapter) => adapter.kind === kind)), ...own];
}
