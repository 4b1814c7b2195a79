import claude from '@confer/adapter-claude';
import { testEndings } from '../../../../test/endings.js';

testEndings(claude, {
  file: '.claude/projects/-work/11111111-1111-4111-8111-111111111111.jsonl',
  opening: [{ type: 'user', uuid: 'a', gitBranch: 'main', message: { content: 'Go' } }],
  failure: (text) => ({
    type: 'assistant',
    isApiErrorMessage: true,
    message: { model: '<synthetic>', content: [{ type: 'text', text }] },
  }),
  reply: { type: 'assistant', gitBranch: 'limits', message: { model: 'large', content: 'Done.' } },
  branch: 'limits',
});
