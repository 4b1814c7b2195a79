import { ConferError, type TellInput, type TellOutput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { describeSender } from '../handoffs/messages.js';
import { identify } from '../state/caller.js';
import { newMessageId } from '../state/ids.js';
import { findTreeId, transact } from '../state/streams.js';
import type { Message } from '../state/tree.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { findRecipient } from '../views/recipient.js';
import { describeDelivery } from '../views/status.js';

/** Queues a message. A launched session is resumed with it; any other reads its inbox when it chooses. */
export async function tell(context: WorkflowContext, input: TellInput): Promise<TellOutput> {
  const { text, steer, messageId: id = newMessageId() } = input;
  const caller = await identify(context, input.as);
  const { to, target } = await findRecipient(context, caller, input.session);
  if (to === caller.id) throw new ConferError('validation_error', 'a session cannot send a message to itself');
  if (target?.archived)
    throw new ConferError('forbidden', `${target.name} is archived`, {
      hint: `confer session unarchive ${target.ref}`,
    });

  const launchedIn = await findTreeId(context, 'session', to);
  if (steer && !launchedIn)
    throw new ConferError('forbidden', 'only a session that Confer launched can be steered', {
      hint: 'leave out --steer, and it will find the message in its inbox',
    });
  const { tree } = await transact(context, launchedIn ?? `inbox/${to}`, (draft) => {
    const successor = draft.sessions.get(to)?.replacedBy;
    if (successor)
      throw new ConferError('forbidden', 'that session has been replaced', { hint: `vtell ${successor} …` });
    const earlier = draft.messages.get(id);
    if (earlier?.to === to && earlier.text === text && earlier.origin.sessionId === caller.id) return;
    const briefing = launchedIn && `To reply: vtell ${caller.id} '<text>'`;
    draft.add('message', { id, to, origin: describeSender(caller), text, action: 'tell', steer, briefing });
  });
  const message = tree.messages.get(id) as Message;
  const { queuedAt, deliveredAt, answeredAt } = message;
  const warnings = launchedIn
    ? await ensureSupervisor(context, tree, caller)
    : ['a person drives that session, so it is not started; it gets this from `vtell --inbox`'];
  return { ...describeDelivery(tree, message), queuedAt, deliveredAt, answeredAt, warnings };
}
