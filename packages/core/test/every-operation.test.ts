import { relative } from 'node:path';
import { builtInAdapters, ConferError, createConfer, operations } from '@confer/core';
import { schemas } from '@confer/core/schemas';
import { openSqliteStore } from '@confer/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';
import { idsOf, newWorld } from './world.js';

const session = 'aaaaaaaa-1';
const origin = '0123456789abcdef';
const UUID = '11111111-1111-4111-8111-111111111111';
const question = { session, question: 'Why?' };
const inFlow = { session_id: 'none', flow_id: 'none' };

/** For the operations that none of the common inputs fits. */
const INPUTS = {
  blame: { target: 'cart.ts' },
  addAdapter: { adapter: './none' },
  removeAdapter: { adapter: 'none' },
  archiveSession: { session, archived: true },
  renameSession: { session, name: 'Rate limits' },
  exportSession: { session, format: 'json' },
  searchSessions: { query: 'bucket' },
  setSetting: { key: 'keep', words: ['false'] },
  spawn: { task: 'Go' },
  supervise: { tree: UUID },
  handOff: { action: 'stop' },
  tell: { session, text: 'Hello' },
  workflowTimeline: { workflow: UUID },
  workflowDiff: { workflow: UUID },
  login: { url: 'no address', token: 'none' },
  createToken: { user: 'ada' },
  revokeToken: { token: 'none' },
  pushManifest: { origin },
  receivePush: { origin, machine: 'desk', changes: [] },
  withdrawSessions: { origin, sessions: [] },
  replayFlow: { text: '{}' },
  runFlow: { flow: 'none' },
  runFlowSuite: { folder: 'none', demo: true },
  wholeFlowPayload: { payload_id: 'none' },
  createFlowSession: { subscriber_url: 'http://127.0.0.1:9', np_type: 'none', domain: 'x', version: '1', usecase: 'x' },
  flowData: { session_id: 'none', transaction_id: 'none' },
  flowPayload: { session_id: 'none', payload_id: 'none' },
  validatePayload: { session_id: 'none', payload: {} },
};

test.for(Object.keys(operations))('%s answers or refuses clearly on a plain createConfer({ home })', async (name) => {
  const world = newWorld();
  world.session(session).talk('Why a token bucket?', 'It allows bursts.');
  const confer = createConfer({ home: world.home });
  onTestFinished(() => confer.close());
  const { input, output } = schemas[name];
  const given = [INPUTS[name], { session }, question, inFlow, { session_id: 'none' }, {}].find(
    (candidate) => input.safeParse(candidate).success,
  );
  expect(given, `add an input for ${name}`).toBeDefined();

  const [outcome] = await Promise.allSettled([confer[name](given)]);
  if (outcome.status === 'fulfilled') {
    expect(output?.safeParse(outcome.value).error).toBeUndefined();
  } else {
    expect(outcome.reason).toBeInstanceOf(ConferError);
    expect(outcome.reason.code, outcome.reason.message).not.toBe('internal_error');
  }
});

test("a relative path in env starts from cwd, and never from the process's directory", async () => {
  const { home, session: newSession, open } = newWorld();
  newSession(session).talk('Why a token bucket?', 'It allows bursts.');
  const cwd = scratchFolder();
  const env = { CLAUDE_CONFIG_DIR: relative(cwd, `${home}/.claude`), CONFER_HOME: 'confer' };
  const confer = open({ home: scratchFolder(), cwd, env });
  await confer.searchSessions({ query: 'loading' });
  const processDirectory = vi.spyOn(process, 'cwd').mockReturnValue('/nowhere');
  onTestFinished(() => processDirectory.mockRestore());
  expect(idsOf(await confer.searchSessions({ query: 'bucket' }))).toEqual([session]);
});

test('spawn refuses by name the options that its supervisor cannot have', async () => {
  const { open, conferHome } = newWorld();
  const [claude] = builtInAdapters;
  const adapters = [claude, { ...claude, kind: 'mine', run: { ...claude.run } }];
  const refusal = (options, input) => expect(open(options).spawn({ task: 'Go', ...input })).rejects;
  await refusal({ store: openSqliteStore(scratchFolder()) }).toThrow('with the store option');
  await refusal({ adapters }, { agent: 'mine' }).toThrow('mine from the adapters option');
  await refusal({ adapters, store: openSqliteStore(conferHome) }, { agent: 'claude' }).toThrow(/not installed|PATH/);
});

test.for([undefined, null, {}, '/home/me', { home: undefined, env: {} }])(
  'createConfer(%j) says what it needs',
  (given) => {
    expect(() => createConfer(given)).toThrow(ConferError);
    expect(() => createConfer(given)).toThrow(/needs the option home.*createConfer\({ home: os.homedir\(\)/);
  },
);
