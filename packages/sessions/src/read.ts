import { collectMessages } from '@confer/host';
import type { ReadInput, ReadOutput, Transcript } from '@confer/protocol';
import { loadCatalog } from './catalog/load.js';
import { findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';
import { openConversation } from './conversation/open.js';
import { selectWindow } from './conversation/window.js';

export async function readSession(context: Context, input: ReadInput): Promise<ReadOutput> {
  return collectMessages(await streamSession(context, input));
}

/** `readSession` for sessions of any size: the messages arrive one by one. */
export async function streamSession(context: Context, input: ReadInput): Promise<Transcript> {
  if (context.elsewhere) return (await import('./elsewhere/merge.js')).streamAnywhere(context, input);
  return withRepair(context, async () => {
    const catalog = await loadCatalog(context);
    const entry = findSession(catalog, input.session);
    const conversation = await openConversation(context, entry, input);
    const { messages, ...selection } = await selectWindow(conversation, input);
    // Another agent's trouble is no concern of this read, unless a name might also have meant one of its sessions.
    const byId = entry.id.startsWith(input.session.trim());
    const discovery = catalog.warnings.filter(
      (warning) => !byId || (!entry.original && warning.startsWith(`${entry.kind}:`)),
    );
    return { ...present(catalog, entry), ...selection, warnings: [...discovery, ...conversation.warnings()], messages };
  });
}
