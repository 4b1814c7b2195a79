import type { Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { loadCatalog } from './catalog/load.js';
import { findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';

/** Names or archives a session in Confer alone. An undefined field goes back to what the agent saved. */
export async function markSession(
  context: Context,
  reference: string,
  change: Omit<Mark, 'forgottenWith'>,
): Promise<Session> {
  const catalog = await withRepair(context, () => loadCatalog(context));
  const entry = findSession(catalog, reference);
  await context.store.marks.update(new Map([[entry.key, change]]));
  return present(catalog, { ...entry, mark: { ...entry.mark, ...change } });
}
