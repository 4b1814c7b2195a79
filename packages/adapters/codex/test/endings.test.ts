import codex from '@confer/adapter-codex';
import { testEndings } from '../../../../test/endings.js';

testEndings(codex, {
  file: '.codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-11111111-1111-4111-8111-111111111111.jsonl',
  opening: [
    { type: 'session_meta', payload: { id: '11111111-1111-4111-8111-111111111111', git: { branch: 'limits' } } },
  ],
  failure: (message) => ({ type: 'event_msg', payload: { type: 'task_complete', error: { message } } }),
  reply: { type: 'response_item', payload: { type: 'message', role: 'assistant', content: [] } },
  branch: 'limits',
});
