import { ConferError, type TellInput, type TellOutput } from '@confer/protocol';
import { type Context, openDirectory } from '@confer/sessions';
import { identify } from './caller.js';
import { USER } from './entries.js';
import { newMessageId } from './ids.js';
import { originOf } from './letters.js';
import { receiptOf } from './status.js';
import { transact, treeIdOf } from './streams.js';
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
