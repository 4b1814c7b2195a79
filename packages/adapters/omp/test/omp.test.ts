import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import omp from '@confer/adapter-omp';
import { describe, expect, test } from 'vitest';
import { entry, entryFile, entryTree } from '../../../../test/entry-tree.js';
import { assistant, dialogue, jsonl, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const FOLDER = '.omp/agent/sessions/-work-mill';
const OWN_FOLDER = `${FOLDER}/${entryFile('main').replace('.jsonl', '')}`;
const cwd = '/work/mill';
const slot = (title, source) => ({ type: 'title', v: 1, title, source, pad: ' '.repeat(40 - title.length) });
const hello = (id, header) => [slot(''), ...entryTree({ id, cwd, ...header }, [entry('user', 'Hello.')])];

const files = {
  [`${FOLDER}/${entryFile('main')}`]: [
    slot('Flour orders', 'user'),
    ...entryTree({ id: 'main', cwd, title: 'Stale', titleSource: 'user' }, [
      entry('user', 'Grind the rye.'),
      entry('fileMention', undefined, { files: [{ path: 'sacks.md', content: 'nine sacks' }] }),
      entry('assistant', [{ type: 'toolCall', id: 'c1', name: 'bash', arguments: { command: 'grind' } }]),
      { type: 'custom', customType: 'tool_execution_start' },
      entry('toolResult', 'start … end\n[Read artifact://0 for full output]', { toolCallId: 'c1', toolName: 'bash' }),
      entry('assistant', 'Ground.'),
      {
        type: 'custom_message',
        customType: 'skill-prompt',
        attribution: 'user',
        content: 'Sieve twice.',
        details: { prompt: '/skill:sieve rye' },
      },
    ]),
  ],
  [`${OWN_FOLDER}/0.bash.log`]: 'start the elided middle end',
  [`${OWN_FOLDER}/Weigher.jsonl`]: hello('child', { parentSession: `/old/${entryFile('main')}` }),
  [`${OWN_FOLDER}/__advisor.jsonl`]: hello('advisor'),
  [`${FOLDER}/${entryFile('fork')}`]: entryTree({ id: 'fork', cwd, parentSession: 'main', title: 'Generated' }, [
    entry('user', 'No slot.'),
  ]),
  [`.omp/agent/archive/sessions/-work-mill/${entryFile('old')}.gz`]: gzipSync(jsonl(hello('old'))),
  [`.omp/profiles/work/agent/sessions/-p/${entryFile('profiled')}`]: hello('profiled'),
};

const sessions = [
  {
    id: 'main',
    facts: { cwd, name: 'Flour orders', archived: false },
    messages: [user('Grind the rye.'), assistant('Ground.', 'bash'), user('/skill:sieve rye')],
    details: ['nine sacks', 'the elided middle', 'Sieve twice'],
  },
  {
    id: 'child',
    facts: { title: 'Weigher', parent: { id: 'main', relation: 'subagent' } },
    messages: [user('Hello.')],
  },
  { id: 'fork', facts: { title: 'Generated', parent: { id: 'main', relation: 'fork' } }, messages: [user('No slot.')] },
  { id: 'old', facts: { archived: true, cwd }, messages: [user('Hello.')] },
  { id: 'profiled', messages: [user('Hello.')] },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(omp, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test.each([
  ['PI_CONFIG_DIR', () => '.other', '.other/agent'],
  ['XDG_DATA_HOME', (home) => join(home, 'data'), 'data/omp'],
  ['PI_CODING_AGENT_DIR', (home) => join(home, 'shared'), 'shared'],
])('follows %s', async (variable, value, folder) => {
  const home = writeFiles(scratchFolder(), {
    [`${folder}/sessions/-p/${entryFile('moved')}`]: hello('moved'),
    [`shared/sessions/-p/${entryFile('of-pi')}`]: hello('of-pi').slice(1),
  });
  expect([...(await readHome(omp, { home, env: { [variable]: value(home) } })).keys()]).toEqual(['moved']);
});

describe('who said what', () => {
  async function read(...entries) {
    const home = writeFiles(scratchFolder(), {
      [`${FOLDER}/${entryFile('main')}`]: entryTree({ id: 'main', cwd }, entries),
    });
    return (await readHome(omp, { home, env: {} })).get('main');
  }

  test('answers and notes are the user’s, but not a choice that omp made when time ran out', async () => {
    const answered = (details) => entry('toolResult', 'Noted.', { toolName: 'ask', details });
    const session = await read(
      answered({ selectedOptions: ['Rye'], note: 'coarse' }),
      answered({ results: [{ customInput: 'by Friday' }, { selectedOptions: ['Cart'], timedOut: true }] }),
    );
    expect(dialogue(session)).toEqual(['user: Rye\ncoarse\n\nby Friday']);
  });

  test('a guest’s prompt is the user’s, a notice is not, and a cleared context hides nothing', async () => {
    const session = await read(
      entry('user', 'A resource changed.', { attribution: 'agent' }),
      { type: 'custom_message', customType: 'collab-prompt', attribution: 'user', content: 'Open the sluice.' },
      entry('assistant', 'Open.'),
      { type: 'reset_boundary' },
      entry('user', 'Close it.', { attribution: 'user' }),
    );
    expect(dialogue(session)).toEqual(['user: Open the sluice.', 'assistant: Open.', 'user: Close it.']);
    expect(session.facts.firstPrompt).toBe('Open the sluice.');
  });

  test('an assignment is shown whole, and names its session without the preamble', async () => {
    const text = 'Complete assignment thoroughly:\n\nWeigh the sacks.';
    const session = await read(entry('user', text, { attribution: 'agent' }));
    expect([dialogue(session), session.facts.firstPrompt]).toEqual([[`user: ${text}`], 'Weigh the sacks.']);
  });
});
