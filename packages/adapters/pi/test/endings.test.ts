import pi from '@confer/adapter-pi';
import { testEndings } from '../../../../test/endings.js';

testEndings(pi, {
  file: '.pi/agent/sessions/--work--/2026-03-01T10-00-00-000Z_11111111-1111-4111-8111-111111111111.jsonl',
  opening: [{ type: 'session', id: '11111111-1111-4111-8111-111111111111' }],
  failure: (errorMessage) => ({ type: 'message', message: { role: 'assistant', stopReason: 'error', errorMessage } }),
  reply: { type: 'message', message: { role: 'assistant', stopReason: 'aborted', errorMessage: 'Interrupted' } },
});
