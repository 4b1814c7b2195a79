import { describe, expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { newWorld } from '../../core/test/world.js';

const sixMessages = (session) =>
  session('s').talk(...[0, 1, 2, 3, 4, 5].map((index) => `${index} ${'word '.repeat(30)}`));

describe.each(['the source', 'the index', 'the index and an append'])('a window from %s', (from) => {
  test.each([
    [{}, [0, 6], null],
    [{ last: 2 }, [4, 6], null],
    [{ last: 99 }, [0, 6], null],
    [{ start: 1, end: 3, last: 1 }, [1, 3], null],
    [{ start: 4 }, [4, 6], null],
    [{ end: 2 }, [0, 2], null],
    [{ start: 9, end: 99 }, [6, 6], null],
    [{ start: 4, end: 2 }, [4, 4], null],
    [{ maxTokens: 120 }, [4, 6], [0, 4]],
    [{ start: 1, maxTokens: 120 }, [1, 3], [3, 6]],
  ])('%j', async (window, range, omitted) => {
    const { confer, session } = newWorld();
    const written = sixMessages(session);
    if (from !== 'the source') await confer.sync();
    if (from.includes('append')) written.add('assistant', 'more');
    const result = await confer.readSession({ session: 's', ...window });
    expect(result).toMatchObject({ total: 6, range, omitted, truncated: false });
    expect(result.messages.map(({ index, text }) => [index, text[0]])).toEqual(
      [0, 1, 2, 3, 4, 5].slice(...range).map((index) => [index, `${index}`]),
    );
  });
});

test('a message that alone exceeds the budget is cut, and said to be', async () => {
  const { confer, session } = newWorld();
  session('s').talk('short', '😀'.repeat(500));
  const { messages, truncated, omitted } = await confer.readSession({ session: 's', maxTokens: 50 });
  expect([truncated, omitted]).toEqual([true, [0, 1]]);
  expect(messages[0].text).toMatch(/^(😀){10,38}…$/u);
});

test('a window too large to hold is still whole and in order', async () => {
  const { confer, session } = newWorld();
  session('s').talk(...Array.from({ length: 12 }, (_, index) => `${index} ${'x'.repeat(1_000_000)}`));
  const { messages } = await confer.readSession({ session: 's', start: 1 });
  expect(messages.map(({ text }) => Number.parseInt(text, 10))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
});

test('details come only on request, masked unless the original is asked for', async () => {
  const { confer, session } = newWorld();
  session('s')
    .talk(`key ${SECRET}`)
    .add('assistant', [{ type: 'thinking', thinking: 'hmm' }])
    .tool('Bash', { command: 'env' }, `KEY\n${SECRET}`);
  await confer.sync();
  const read = async (options) => (await confer.readSession({ session: 's', ...options })).messages;
  expect((await read({}))[1].details).toBeUndefined();
  expect((await read({ thinking: true }))[1].details).toMatchObject([{ type: 'reasoning', text: 'hmm' }]);
  expect(await read({ tools: true })).toMatchObject([
    { text: 'key [redacted]' },
    { details: [{ text: 'command: env' }, { text: 'KEY\n[redacted]' }] },
  ]);
  expect((await read({ mask: false }))[0].text).toBe(`key ${SECRET}`);
});

test('skipped lines are counted on every read, across appends', async () => {
  const { confer, session } = newWorld();
  const written = session('s').talk('one').raw('{"broken\n').add('assistant', 'two');
  const warnings = async () => (await confer.readSession({ session: 's' })).warnings;
  expect(await warnings()).toEqual(['skipped 1 corrupt line']);
  await confer.sync();
  written.raw('also broken\n');
  expect(await warnings()).toEqual(['skipped 2 corrupt lines']);
  await confer.sync();
  expect(await warnings()).toEqual(['skipped 2 corrupt lines']);
});

test('a file with records and no prompts says that its format may have moved on', async () => {
  const { confer, session } = newWorld();
  session('s').raw({ type: 'prompt-v9', text: 'hello' });
  expect((await confer.readSession({ session: 's' })).warnings).toEqual([
    expect.stringMatching(/no prompts.*prompt-v9/),
  ]);
});

test('an export keeps markup as text', async () => {
  const { confer, session } = newWorld();
  session('s')
    .talk('<script>alert(1)</script> ![x](http://example.test/x.png) [y](javascript:alert(1))', '```js\nopen <b>')
    .named('<i>name</i>');
  const exported = async (format) => {
    let text = '';
    for await (const piece of (await confer.exportSession({ session: 's', format })).content) text += piece;
    return text;
  };
  const html = await exported('html');
  expect(html).toContain('&lt;script&gt;');
  expect(html).not.toMatch(/<script|<img|<i>|href="javascript/);
  const markdown = await exported('markdown');
  expect(markdown).toContain('\\<script>alert(1)\\</script> \\![x]');
  expect(markdown).toMatch(/```js\nopen <b>\n```\n$/);
  expect(JSON.parse(await exported('json'))).toEqual(await confer.readSession({ session: 's' }));
});
