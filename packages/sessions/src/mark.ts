import { oneLine } from '@confer/host';
import type { Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { loadCatalog } from './catalog/load.js';
import { findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';

/** Names a session in Confer alone. Null goes back to the agent's name. */
export function renameSession(
  context: Context,
  input: { session: string; name: string | null },
): Promise<{ session: Session }> {
  return mark(context, input.session, { name: input.name === null ? undefined : oneLine(input.name) });
}

/** Archives a session in Confer alone, or brings it back, whatever its agent says. */
export function archiveSession(
  context: Context,
  input: { session: string; archived: boolean },
): Promise<{ session: Session }> {
  return mark(context, input.session, { archived: input.archived });
}

async function mark(context: Context, reference: string, change: Mark): Promise<{ session: Session }> {
  const catalog = await withRepair(context, () => loadCatalog(context));
  const entry = findSession(catalog, reference);
  await context.store.marks.update(new Map([[entry.key, change]]));
  return { session: present(catalog, { ...entry, mark: { ...entry.mark, ...change } }) };
}
