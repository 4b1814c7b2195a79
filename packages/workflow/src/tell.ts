import { ConferError, type Inbox, messageOf, type TellInput, type TellOutput } from '@confer/protocol';
import { type Context, openDirectory } from '@confer/sessions';
import { identify } from './caller.js';
import { USER } from './entries.js';
import { newMessageId } from './ids.js';
import { originOf, wireOf } from './letters.js';
import { receiptOf } from './status.js';
import { entriesOf, loadTree, transact, treeIdOf } from './streams.js';
import { ensureSupervisor } from './supervisor/start.js';
import type { Letter } from './tree.js';

/** Queues a message. A launched session is resumed with it; any other reads its inbox when it chooses. */
export async function tell(context: Context, input: TellInput): Promise<TellOutput> {
  const { text, steer, messageId: id = newMessageId() } = input;
  const caller = await identify(context, input.as);
  const target =
    input.session === USER ? undefined : (await openDirectory(context)).find(input.session, { exact: true });
  const to = target?.sessionId ?? USER;
  if (to === caller.id) throw new ConferError('validation_error', 'a session cannot send a message to itself');
  if (target?.archived)
    throw new ConferError('forbidden', `${target.name} is archived`, {
      hint: `confer session unarchive ${target.ref}`,
    });

  const launchedIn = await treeIdOf(context, 'session', to);
  if (steer && !launchedIn)
    throw new ConferError('forbidden', 'only a session that Confer launched can be steered', {
      hint: 'leave out --steer, and it will find the message in its inbox',
    });
  const { tree } = await transact(context, launchedIn ?? `inbox/${to}`, (draft) => {
    const earlier = draft.messages.get(id);
    if (earlier?.to === to && earlier.text === text && earlier.origin.sessionId === caller.id) return;
    const briefing = launchedIn && `To reply: vtell ${caller.id} '<text>'`;
    draft.add('message', { id, to, origin: originOf(caller), text, action: 'tell', steer, briefing });
  });
  const letter = tree.messages.get(id) as Letter;
  const { queuedAt, deliveredAt, answeredAt } = letter;
  const warnings = launchedIn
    ? await ensureSupervisor(context, tree, caller)
    : ['a person drives that session, so it is not started; it gets this from `vtell --inbox`'];
  return { ...receiptOf(tree, letter), queuedAt, deliveredAt, answeredAt, warnings };
}

/** The caller's unread messages, which are then recorded as delivered. */
export async function inbox(context: Context, { as, all }: { as?: string; all?: boolean }): Promise<Inbox> {
  const { id } = await identify(context, as);
  const everything = await entriesOf(context, 'message');
  const result: Inbox = { sessionId: id, messages: [], warnings: [] };
  for (const treeId of new Set(everything.flatMap(({ treeId, data }) => (data.to === id ? treeId : [])))) {
    const { tree, result: unread } = await transact(context, treeId, (draft) => {
      const messageIds = draft.queuedFor(id).map((letter) => letter.id);
      if (messageIds.length > 0) draft.add('read', { messageIds });
      return messageIds;
    }).catch(async (error: unknown) => {
      if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
      result.warnings = [`these cannot be marked as read, and will show again: ${messageOf(error)}`];
      const tree = await loadTree(context, treeId);
      return { tree, result: tree.queuedFor(id).map((letter) => letter.id) };
    });
    for (const letter of tree.messages.values()) {
      if (letter.to !== id || !(all || unread.includes(letter.id))) continue;
      const { origin, text, queuedAt, deliveredAt } = letter;
      // A session that Confer does not run has answered when it next writes to the sender.
      const reply = everything.find(
        ({ at, data }) =>
          deliveredAt && at >= deliveredAt && data.origin.sessionId === id && data.to === origin.sessionId,
      );
      result.messages.push({
        messageId: letter.id,
        origin,
        text,
        wire: wireOf(letter),
        queuedAt,
        deliveredAt,
        answeredAt: letter.answeredAt ?? reply?.at ?? null,
      });
    }
  }
  result.messages.sort((a, b) => a.queuedAt.localeCompare(b.queuedAt));
  return result;
}
