import copilot from '@confer/adapter-copilot';
import { testEndings } from '../../../../test/endings.js';

testEndings(copilot, {
  file: '.copilot/session-state/11111111-1111-4111-8111-111111111111/events.jsonl',
  aside: { '.copilot/session-state/11111111-1111-4111-8111-111111111111/workspace.yaml': 'branch: limits' },
  opening: [{ type: 'user.message', data: { content: 'Go' } }],
  failure: (message) => ({ type: 'session.error', data: { message } }),
  reply: { type: 'assistant.message', data: { content: 'Done.' } },
  branch: 'limits',
});
