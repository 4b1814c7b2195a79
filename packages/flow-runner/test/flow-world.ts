import { onTestFinished } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { scratchFolder } from '../../../test/scratch.js';
import { createConfer } from '../../core/src/index.js';

/** A started retail order, against a participant that acknowledges and says nothing unless the test does. */
export async function newRun({
  role = 'BPP',
  flows = {},
  session = {},
  isSilent = true,
  flow_id = 'retail_order',
} = {}) {
  const [home, clock] = [scratchFolder(), { ahead: 0 }];
  const defaults = { folders: [], allowedOrigins: [], validation: 'enforce', trustedKeys: [], listen: '0' };
  const confer = createConfer({
    home,
    now: () => new Date(Date.now() + clock.ahead),
    config: { flows: { ...defaults, ...flows } },
  });
  onTestFinished(() => confer.close());
  const participant = await startParticipant('retail_order', role, { isSilent });
  async function open(more = {}) {
    const created = await confer.createFlowSession({
      ...participant.session,
      auto_advance: false,
      ...session,
      ...more,
    });
    participant.callbackUrl = created.session.callback_url;
    const run = { session_id: created.session.session_id, flow_id };
    await confer.startFlow(run);
    return run;
  }
  const run = await open();
  const status = (more = {}) => confer.flowStatus({ ...run, ...more });
  /** The reply to the latest call that the participant got. */
  const replyTo = (action) =>
    participant.payload(action, participant.received.at(-1).transaction, participant.received.at(-1).id);
  return {
    confer,
    clock,
    participant,
    run,
    open,
    status,
    replyTo,
    proceed: (more = {}) => confer.proceedFlow({ ...run, ...more }),
  };
}
