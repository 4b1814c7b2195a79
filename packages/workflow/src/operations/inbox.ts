import { failedWith, messageOf } from '@confer/host';
import type { Inbox } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { formatMessage } from '../handoffs/messages.js';
import { identify } from '../state/caller.js';
import { readOverview } from '../state/overview.js';
import { loadTree, readEntries, transact } from '../state/streams.js';

/** The caller's unread messages, which are then recorded as delivered. */
export async function inbox(context: WorkflowContext, { as, all }: { as?: string; all?: boolean }): Promise<Inbox> {
  const { id } = await identify(context, as);
  // Only a message that was read before can have been answered, so only `all` needs the whole correspondence.
  const everything = all ? await readEntries(context, 'message') : [];
  const written = everything.filter(({ data }) => data.origin.sessionId === id);
  const treeIds = all
    ? everything.filter(({ data }) => data.to === id).map(({ treeId }) => treeId)
    : [...(await readOverview(context))].filter(([, { unreadBy }]) => unreadBy.includes(id)).map(([treeId]) => treeId);
  const result: Inbox = { sessionId: id, messages: [], warnings: [] };
  for (const treeId of new Set(treeIds)) {
    const { tree, result: unread } = await transact(context, treeId, (draft) => {
      // A caller who has gone would never see what is marked as read.
      context.signal?.throwIfAborted();
      const messageIds = draft.queuedFor(id).map((message) => message.id);
      if (messageIds.length > 0) draft.add('read', { messageIds });
      return messageIds;
    }).catch(async (error: unknown) => {
      if (!failedWith(error, 'unavailable')) throw error;
      result.warnings = [`these cannot be marked as read, and will show again: ${messageOf(error)}`];
      const tree = await loadTree(context, treeId);
      return { tree, result: tree.queuedFor(id).map((message) => message.id) };
    });
    for (const message of tree.messages.values()) {
      if (message.to !== id || !(all || unread.includes(message.id))) continue;
      const { origin, text, queuedAt, deliveredAt } = message;
      // A session that Confer does not run has answered when it next writes to the sender.
      const reply = written.find(({ at, data }) => deliveredAt && at >= deliveredAt && data.to === origin.sessionId);
      result.messages.push({
        messageId: message.id,
        origin,
        text,
        wire: formatMessage(message),
        queuedAt,
        deliveredAt,
        answeredAt: message.answeredAt ?? reply?.at ?? null,
      });
    }
  }
  result.messages.sort((a, b) => a.queuedAt.localeCompare(b.queuedAt));
  return result;
}
