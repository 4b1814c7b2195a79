import { createConfer } from '@confer/core';
import { openSqliteStore } from '@confer/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startParticipant } from '../../../test/participant.js';
import { scratchFolder } from '../../../test/scratch.js';

test('a failure of auto-advance or of the receiver, which no call can throw, reaches onError', async () => {
  const [home, failures] = [scratchFolder(), []];
  const store = openSqliteStore(scratchFolder());
  const flows = { folders: [], allowedOrigins: [], validation: 'enforce', trustedKeys: [], listen: '0' };
  const onError = (error, task) => failures.push(`${task}: ${error.message}`);
  const confer = createConfer({ home, store, config: { flows }, onError });
  onTestFinished(() => confer.close());
  const participant = await startParticipant('retail_order', 'BAP', { isSilent: true });
  const { session } = await confer.createFlowSession({ ...participant.session, auto_advance: true });
  participant.callbackUrl = session.callback_url;
  await confer.startFlow({ session_id: session.session_id, flow_id: 'retail_order' });

  // The disk fills up once the participant's call is recorded and Confer's reply is on its way.
  participant.once.on_search = (response) => {
    vi.spyOn(store.journal, 'append').mockRejectedValue(new Error('the disk is full'));
    response.end('{"message": {"ack": {"status": "ACK"}}}');
  };
  expect((await participant.post('search', participant.payload('search', 'one'))).status).toBe(200);
  await vi.waitFor(() => expect(failures).toContain('auto-advance: the disk is full'), { timeout: 30_000 });

  const { status, body } = await participant.post('select', participant.payload('select', 'one'));
  expect([status, body.error.code]).toEqual([500, 'INTERNAL_ERROR']);
  expect(failures).toContain('the receiver: the disk is full');
});
