import { oneLine } from '@confer/host';
import type { Session } from '@confer/protocol';
import type { Mark } from '@confer/store';
import { isArchived, nameOf } from './catalog/entry.js';
import { type Context, withRepair } from './context.js';
import { LocalSessions } from './local/sessions.js';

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

function mark(context: Context, reference: string, change: Mark): Promise<{ session: Session }> {
  return withRepair(context, async () => {
    const local = new LocalSessions(context);
    const session = await local.find(reference);
    const entry = await local.entry(session);
    await context.store.marks.update(new Map([[entry.key, change]]));
    const marked = { ...entry, mark: { ...entry.mark, ...change } };
    return { session: { ...session, name: nameOf(marked), archived: isArchived(marked) } };
  });
}
