import grok from '@confer/adapter-grok';
import { testEndings } from '../../../../test/endings.js';

testEndings(grok, {
  file: '.grok/sessions/%2Fwork/11111111-1111-4111-8111-111111111111/updates.jsonl',
  aside: { '.grok/sessions/%2Fwork/11111111-1111-4111-8111-111111111111/summary.json': '{"head_branch":"limits"}' },
  opening: [],
  failure: (reason) => ({ params: { update: { sessionUpdate: 'retry_state', type: 'exhausted', reason } } }),
  reply: { params: { update: { sessionUpdate: 'agent_message_chunk' } } },
  branch: 'limits',
});
