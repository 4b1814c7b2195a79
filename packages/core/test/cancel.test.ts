import { expect, onTestFinished, test } from 'vitest';
import { ClaudeSession } from '../../../test/claude-history.js';
import { scratchFolder } from '../../../test/scratch.js';
import { createConfer } from '../src/index.js';

const ID = '11111111-1111-4111-8111-111111111111';

test('an inbox call that is cancelled on its way leaves the messages unread', async () => {
  const home = scratchFolder();
  new ClaudeSession(home, ID).talk('Hello.', 'Hi.');
  const confer = createConfer({ home });
  onTestFinished(() => confer.close());
  await confer.tell({ session: ID, text: 'For you.' });

  const cancellation = new AbortController();
  const reading = confer.inbox({ as: ID }, { signal: cancellation.signal });
  cancellation.abort();
  await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  expect((await confer.inbox({ as: ID })).messages).toMatchObject([{ text: 'For you.' }]);
});
