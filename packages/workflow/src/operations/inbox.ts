import { messageOf } from '@confer/host';
import { ConferError, type Inbox } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { formatMessage } from '../handoffs/messages.js';
import { identify } from '../state/caller.js';
import { loadTree, readEntries, transact } from '../state/streams.js';

/** The caller's unread messages, which are then recorded as delivered. */
export async function inbox(context: Context, { as, all }: { as?: string; all?: boolean }): Promise<Inbox> {
  const { id } = await identify(context, as);
  const everything = await readEntries(context, 'message');
  const result: Inbox = { sessionId: id, messages: [], warnings: [] };
  for (const treeId of new Set(everything.flatMap(({ treeId, data }) => (data.to === id ? treeId : [])))) {
    const { tree, result: unread } = await transact(context, treeId, (draft) => {
      // A caller who has gone would never see what is marked as read.
      context.signal?.throwIfAborted();
      const messageIds = draft.queuedFor(id).map((message) => message.id);
      if (messageIds.length > 0) draft.add('read', { messageIds });
      return messageIds;
    }).catch(async (error: unknown) => {
      if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
      result.warnings = [`these cannot be marked as read, and will show again: ${messageOf(error)}`];
      const tree = await loadTree(context, treeId);
      return { tree, result: tree.queuedFor(id).map((message) => message.id) };
    });
    for (const message of tree.messages.values()) {
      if (message.to !== id || !(all || unread.includes(message.id))) continue;
      const { origin, text, queuedAt, deliveredAt } = message;
      // A session that Confer does not run has answered when it next writes to the sender.
      const reply = everything.find(
        ({ at, data }) =>
          deliveredAt && at >= deliveredAt && data.origin.sessionId === id && data.to === origin.sessionId,
      );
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
