// All that a person typed is a user message, all that the agent answered is an assistant message, and nothing else is.
import claude from '@confer/adapter-claude';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';
import { chain, PROJECT, replies, returns, says, uses } from './records.js';

const REFUSED = "The user doesn't want to proceed with this tool use. The tool use was rejected.";
const SAID = `${REFUSED} To tell you how to proceed, the user said:\n`;
const ASK = 'Order the tea.';

const text = (words) => ({ type: 'text', text: words });
const system = (subtype, rest) => ({ type: 'system', subtype, ...rest });
const attached = (type, rest) => ({ type: 'attachment', attachment: { type }, ...rest });
const fails = (id, content) => says([{ type: 'tool_result', tool_use_id: id, content, is_error: true }]);
const builtIn = (name, args) => `<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`;
const work = (calls) =>
  Array.from({ length: calls }, (_, n) => [
    replies(`w${n}`, uses(`w${n}`, 'Read', {})),
    returns(`w${n}`, 'read'),
  ]).flat();

async function read(...records) {
  const home = writeFiles(scratchFolder(), { [`${PROJECT}/s.jsonl`]: chain(...records) });
  const session = (await readHome(claude, { home, env: {} }, { details: true })).get('s');
  return { ...session, texts: session.messages.map((message) => message.text) };
}

describe("words typed into a tool's dialog", () => {
  const output = { type: 'tool_result', tool_use_id: 'c', content: 'ok' };
  const answered = (result) => returns('c', 'Answered.', { toolUseResult: { questions: [], ...result } });
  const around = (tool, result) => read(says(ASK), replies('m1', uses('c', tool, {})), result, replies('m2', 'Done.'));

  test.each([
    ['a reason for refusing', fails('c', `${SAID}loose leaf,\nnot bags`), 'loose leaf,\nnot bags'],
    ['a reason in blocks', fails('c', [text(`${SAID}no bags`)]), 'no bags'],
    ['a reason before stock advice', fails('c', `${SAID}no\n\nNote: The user's next message may contain a fix.`), 'no'],
    [
      'a reason given in an editor',
      fails('c', `${REFUSED} The user provided the following reason for the rejection:  too dear`),
      'too dear',
    ],
    [
      'a reason given to a sub-agent',
      fails('c', 'Permission for this tool use was denied. The tool use was rejected. The user said:\nwait'),
      'wait',
    ],
    ['a note on approving', says([output, text('and cups'), { type: 'image' }]), 'and cups\n[image]'],
    [
      'answers with notes',
      answered({
        answers: { 'Leaf?': 'Assam', 'Size?': '(notes only)', 'Extras?': ['Milk', 'Honey'] },
        annotations: { 'Leaf?': { preview: 'A drawing' }, 'Size?': { notes: 'as last year' } },
      }),
      'Assam\nas last year\nMilk\nHoney',
    ],
    ['free text in place of answers', answered({ answers: {}, response: 'ask Monday' }), 'ask Monday'],
    [
      'answers saved only as the model saw them',
      returns('c', 'User has answered your questions: "Leaf?"="the "good" one", "Size?"="2 kg". You can now continue.'),
      'the "good" one\n2 kg',
    ],
    [
      'answers given before asking to talk it over',
      fails('c', `${SAID}The user wants to clarify these questions.\n- "Leaf?"\n  Answer: Assam\n- "Size?"\n  (None)`),
      'Assam',
    ],
  ])('%s', async (_, result, typed) => {
    expect((await around('AskUserQuestion', result)).texts).toEqual([ASK, '', typed, 'Done.']);
  });

  test.each([
    ['a refusal without a reason', fails('c', `${REFUSED} STOP what you are doing.`)],
    ['output that quotes a refusal', returns('c', `${SAID}no bags`)],
    ['an error that quotes a refusal', fails('c', `Exit code 1\n${SAID}no bags`)],
    ['output that quotes answers', returns('c', 'User has answered your questions: "Leaf?"="Assam". Go on.')],
    ['a reminder beside a result', says([output, text('<system-reminder>Be brief.</system-reminder>')])],
    ['a notice beside a result', says([output, text('Tool loaded.')])],
    ['an image beside a result', says([output, { type: 'image' }])],
  ])('but not %s', async (_, result) => {
    expect((await around('Bash', result)).texts).toEqual([ASK, 'Done.']);
  });

  test('one reason for parallel calls is shown once', async () => {
    const calls = ['a', 'b'].map((id) => replies('m1', uses(id, 'Bash', {})));
    const { texts } = await read(says(ASK), ...calls, fails('a', `${SAID}later`), fails('b', `${SAID}later`));
    expect(texts).toEqual([ASK, '', 'later']);
  });
});

describe('prompts', () => {
  test.each([
    [says(builtIn('goal', 'the shelf is full')), '/goal the shelf is full'],
    [system('local_command', { content: builtIn('plan', 'a tasting') }), '/plan a tasting'],
    [says('<system_instruction>Use this folder.</system_instruction>\nbrew'), 'brew'],
    [says('brew\n<system-reminder>\nIt is noon.\n</system-reminder>'), 'brew'],
    [says('<system-reminder> keeps showing up'), '<system-reminder> keeps showing up'],
    [says('what is <ide_selection>x</ide_selection>'), 'what is <ide_selection>x</ide_selection>'],
    [says('Operation stopped by hooks again, why?'), 'Operation stopped by hooks again, why?'],
  ])('are shown as typed: %#', async (record, typed) => {
    const { texts, facts } = await read(record, replies('m1', 'Yes.'));
    expect([texts, facts.firstPrompt]).toEqual([[typed, 'Yes.'], typed]);
  });

  test.each([
    [builtIn('goal', '')],
    [builtIn('goal', 'clear')],
    [builtIn('model', 'opus')],
    ['Unknown skill: brw'],
    ['<teammate-message teammate_id="team-lead">Idle.</teammate-message>'],
    ['Another Claude session sent a message:\n<agent-message from="a1">Counted.</agent-message>'],
    ['Operation stopped by hook: the shop is shut'],
    ['Stop hook feedback:\nThe tests fail.'],
    ['Base directory for this skill: /skills/brew'],
    ['How to brew.', { sourceToolUseID: 'c1' }],
    ['Your limit has reset.', { promptSource: 'system' }],
    ['Are you done?', { origin: { kind: 'peer' } }],
  ])('%j is a detail, and no name', async (words, rest) => {
    const { texts, facts, messages } = await read(says(words, rest), says(ASK));
    expect([texts, facts.firstPrompt]).toEqual([[ASK], ASK]);
    expect(messages[0].details.map((detail) => detail.text)).toEqual([words]);
  });

  test.each([
    ['Implement the following plan:\n\n# Plan: Restock oolong\n\n## Context', 'Restock oolong'],
    ['[Image #1] why is this cloudy', 'why is this cloudy'],
    [[{ type: 'image' }], ASK],
  ])('the name skips the boilerplate of %j', async (content, name) => {
    expect((await read(says(content), says(ASK))).facts.firstPrompt).toBe(name);
  });
});

// These also run through the conformance suite, which reads each of them again line by line from checkpoints.
describe('forks and new roots', () => {
  const plan = 'Implement the following plan:\n\n# Oolong';
  const pointer = '\n\nIf you need specific details from before exiting plan mode (like code), read: /old.jsonl';
  const planned = [says(ASK), replies('m1', uses('p', 'ExitPlanMode', { plan: '# Oolong' })), fails('p', REFUSED)];
  const planning = [user(ASK), assistant('# Oolong', 'ExitPlanMode')];
  const opening = [says(ASK, { uuid: 'ask' }), replies('m1', 'Ordered.', { uuid: 'ordered' })];
  const opened = [user(ASK), assistant('Ordered.')];
  const cases = {
    'cleared-by-plan': {
      records: [...planned, says(plan + pointer, { parentUuid: null, planContent: '# Oolong' })],
      messages: [...planning, user(plan)],
    },
    'cleared-with-hook': {
      records: [...opening, { type: 'progress', parentUuid: null }, says('Cups.')],
      messages: [...opened, user('Cups.')],
    },
    'cleared-then-rewound': {
      records: [...planned, says(plan, { parentUuid: null, planContent: '' }), says('Cups.', { parentUuid: null })],
      messages: [...planning, user('Cups.')],
    },
    'first-prompt-rewound': { records: [...opening, says('Cups.', { parentUuid: null })], messages: [user('Cups.')] },
    retried: {
      records: [...opening, system('api_error', { parentUuid: 'ask' }), system('stop_hook_summary'), says('Cups.')],
      messages: [...opened, user('Cups.')],
    },
    'fork-in-long-turn': {
      records: [opening[0], ...work(9), opening[1], attached('hook_success', { parentUuid: 'ask' }), says('Cups.')],
      messages: [user(ASK), assistant('Ordered.', 'Read'), user('Cups.')],
    },
    'late-progress': {
      records: [...opening, says('Cups.'), { type: 'progress', parentUuid: 'ask' }, replies('m2', 'Six.')],
      messages: [...opened, user('Cups.'), assistant('Six.')],
    },
    'rewound-through-hook': {
      records: [...opening, says('Mugs.'), attached('hook_success', { parentUuid: 'ordered' }), says('Cups.')],
      messages: [...opened, user('Cups.')],
    },
    'queued-inside-reply': {
      records: [
        ...opening,
        { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Cups.' } },
        replies('m1', 'And paid.', { parentUuid: 'ordered' }),
      ],
      messages: [...opened, user('Cups.'), assistant('And paid.')],
    },
    relocated: {
      records: [...opening, { loose: { type: 'relocated', relocatedCwd: '/work/cafe' } }],
      messages: opened,
      facts: { cwd: '/work/cafe' },
    },
  };
  const task = '<teammate-message teammate_id="team-lead" summary="cups">\nCount cups.\n</teammate-message>';
  const files = {
    ...Object.fromEntries(
      Object.entries(cases).map(([id, { records }]) => [`${PROJECT}/${id}.jsonl`, chain(...records)]),
    ),
    [`${PROJECT}/retried/subagents/team/agent-mate.jsonl`]: chain(says(task, { isSidechain: true })),
  };
  const sessions = [
    ...Object.entries(cases).map(([id, { messages, facts }]) => ({ id, messages, facts })),
    { id: 'mate', messages: [user('Count cups.')] },
  ];
  for (const { name, run } of conformanceTests(claude, { home: (home) => writeFiles(home, files), sessions })) {
    test(name, run, 60_000);
  }
});

test('however a turn forks inside, only a rewind takes a reply back', async () => {
  const turn = fc.record({
    takenBack: fc.nat(2),
    steps: fc.array(fc.tuple(fc.constantFrom('reply', 'result', 'hook', 'retry'), fc.nat()), { maxLength: 24 }),
  });
  const property = fc.asyncProperty(fc.array(turn, { minLength: 1, maxLength: 6 }), async (turns) => {
    const records = [];
    const standing = [];
    for (const { takenBack, steps } of turns) {
      standing.length = Math.max(0, standing.length - takenBack);
      const prompt = `n${records.length}`;
      records.push(says(prompt, { uuid: prompt, parentUuid: standing.at(-1)?.ids.at(-1) ?? null }));
      const [ids, said] = [[prompt], [prompt]];
      for (const [kind, parent] of steps) {
        const uuid = `n${records.length}`;
        const forms = {
          reply: replies(uuid, uuid),
          result: returns(uuid, 'ok'),
          hook: attached('hook_success'),
          retry: system('api_error'),
        };
        records.push({ ...forms[kind], uuid, parentUuid: ids[parent % ids.length] });
        ids.push(uuid);
        if (kind === 'reply') said.push(uuid);
      }
      standing.push({ ids, said });
    }
    const { texts } = await read(...records);
    expect(texts.flatMap((joined) => joined.split('\n\n'))).toEqual(standing.flatMap(({ said }) => said));
  });
  await fc.assert(property, { seed: 12, numRuns: 100 });
});

test('unknown items inside known records are reported, and cost only themselves', async () => {
  const { texts, report } = await read(
    { loose: { type: 'bridge-session' } },
    says([text(ASK), { type: 'scent' }]),
    attached('weather'),
    attached('task_reminder'),
    system('eclipse'),
    system('away_summary'),
    says('Coo.', { origin: { kind: 'pigeon' } }),
    replies('m1', { type: 'hologram' }),
    replies('m1', { type: 'web_search_tool_result' }),
    replies('m1', 'Ordered.'),
  );
  expect(texts).toEqual([ASK, 'Ordered.']);
  expect(Object.fromEntries(report.unknown)).toEqual({
    'block/scent': 1,
    'attachment/weather': 1,
    'system/eclipse': 1,
    'origin/pigeon': 1,
    'block/hologram': 1,
  });
});
