import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { addProgram } from '../../../test/programs.js';
import { writeFiles } from '../../../test/scratch.js';

const CHECKOUT = join(import.meta.dirname, '../../..');
/** CI names one that it has built outside the workspace. */
const AIDER = process.env.AIDER_ADAPTER ?? join(CHECKOUT, 'examples/adapter-aider');

const adapterWith = (kind, changes = '', top = '') => `${top}
export default { kind: '${kind}', contractVersion: 1, read: { version: 1, roots: () => ['/'],
  list: async () => ({ sources: [{ id: '${kind}-session', fingerprint: '1', path: '/${kind}' }], problems: [] }),
  describe: async () => ({ facts: { name: '${kind}' } }),
  async *events() { yield { type: 'text', role: 'user', text: 'an okapi' }; }, ${changes} } };`;

test('adds, lists, checks and removes an adapter, whose own output goes nowhere', async () => {
  const cli = newCli();
  writeFiles(cli.home, {
    'mine/package.json': '{"type": "module", "exports": {".": {"types": "./x.d.ts", "import": "./main.js"}}}',
    'mine/main.js': adapterWith('mine', '', "await 0; console.log('noise'.repeat(1e5)); setInterval(() => {}, 1000);"),
  });
  expect((await cli.json('vrefer', '--list')).total).toBe(0);
  expect((await cli.json('confer', 'adapter', 'add', 'mine')).adapter).toMatchObject({
    kind: 'mine',
    source: join(cli.home, 'mine'),
  });
  await cli.run('confer', 'adapter', 'add', './mine/');
  expect((await cli.json('confer', 'adapter', 'list')).adapters.filter(({ source }) => source)).toHaveLength(1);
  expect((await cli.json('vsearch', 'okapi', '--agent', 'mine')).hits).toMatchObject([{ sessionId: 'mine-session' }]);
  expect(await cli.json('confer', 'adapter', 'check')).toMatchObject({
    ok: true,
    adapters: [{ sessions: 1, messages: 1 }],
  });
  await cli.run('confer', 'adapter', 'remove', 'mine');
  expect((await cli.json('vrefer', '--list')).sessions).toMatchObject([{ kept: true }]);
});

test('installs an adapter from a registry by its name, runs none of its scripts, and uninstalls it', async () => {
  const cli = newCli();
  const manifest = { name: '@acme/adapter', version: '1.2.0', type: 'module', main: 'main.js' };
  const scripts = { postinstall: `node -e "fs.writeFileSync('${cli.home}/ran', '')"` };
  writeFiles(cli.scratch, {
    'package/package.json': JSON.stringify({ ...manifest, scripts }),
    'package/main.js': adapterWith('acme'),
  });
  const { stdout: tarball } = await execa('tar', ['cz', 'package'], {
    cwd: cli.scratch,
    encoding: 'buffer',
    stripFinalNewline: false,
  });
  const registry = createServer(({ url }, response) => {
    const versions = { '1.2.0': { ...manifest, scripts, dist: { tarball: `${address}/adapter.tgz` } } };
    if (url === '/adapter.tgz') response.end(tarball);
    else if (decodeURIComponent(url) !== '/@acme/adapter') response.writeHead(404).end('{}');
    else response.end(JSON.stringify({ name: manifest.name, 'dist-tags': { latest: '1.2.0' }, versions }));
  }).listen(0, '127.0.0.1');
  await once(registry, 'listening');
  onTestFinished(() => void registry.close());
  const address = `http://127.0.0.1:${registry.address().port}`;
  for (const program of ['npm', 'sh']) addProgram(cli.bin, program);
  const adapter = (...words) => cli.start(['confer', 'adapter', ...words], { env: { npm_config_registry: address } });

  for (const spec of ['@acme/adapter@1', '@acme/adapter']) {
    expect(await adapter('add', spec)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('added acme') });
  }
  expect((await cli.json('vsearch', 'okapi')).hits).toMatchObject([{ kind: 'acme' }]);
  expect(await adapter('add', 'no-such-adapter')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/could not install no-such-adapter.*404/),
  });
  writeFileSync(join(cli.home, 'acme.tgz'), tarball);
  // The second time, nothing changes in npm's list of what is installed.
  for (const time of ['first', 'second'])
    expect((await adapter('add', 'acme.tgz')).stdout, time).toContain('added acme');
  expect((await adapter('remove', 'acme')).exitCode).toBe(0);
  const leftBehind = [join(cli.home, 'ran'), join(cli.conferHome, 'adapters/node_modules/@acme/adapter')];
  expect(leftBehind.filter(existsSync)).toEqual([]);
});

test('refuses to add what is no adapter of this contract', async () => {
  const cli = newCli();
  const causes = {
    'contract version is 2': adapterWith('a').replace('contractVersion: 1', 'contractVersion: 2'),
    'read.list: must be a function': adapterWith('a', 'list: 5'),
    'default export is not an adapter': 'export const a = 1;',
    boom: 'throw new Error("boom");',
  };
  for (const [cause, code] of Object.entries(causes)) {
    writeFiles(cli.home, { 'a.mjs': code });
    expect(await cli.run('confer', 'adapter', 'add', 'a.mjs')).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(existsSync(join(cli.conferHome, 'config.json'))).toBe(false);
});

test('a user’s own adapter takes the place of the built-in one of its kind, and of no other user’s', async () => {
  const cli = newCli();
  cli.session('built-in-session').talk('an okapi');
  writeFiles(cli.home, { 'mine.mjs': adapterWith('claude'), 'other.mjs': adapterWith('claude') });
  await cli.json('confer', 'adapter', 'add', 'mine.mjs');
  expect((await cli.json('vsearch', 'okapi')).hits).toMatchObject([{ sessionId: 'claude-session' }]);
  expect((await cli.run('confer', 'adapter', 'add', 'other.mjs')).stderr).toContain('already has the kind claude');

  await cli.json('confer', 'adapter', 'remove', 'claude');
  expect((await cli.json('vrefer', 'built-in-session')).total).toBe(1);
});

test('names each adapter that throws, exits, hangs or returns nonsense, and goes on with the others', async () => {
  const cli = newCli();
  cli.session('claude-session').talk('an okapi');
  const faults = {
    sound: '',
    throws: 'list() { throw new Error("boom"); }',
    exits: 'describe() { process.exit(3); }',
    spins: 'list() { for (;;); }',
    nonsense: 'list: () => ({ sources: [{ id: 7 }] })',
    babbles: 'async *events() { yield { type: "text", role: "cat" }; }',
  };
  for (const [kind, changes] of Object.entries(faults))
    writeFiles(cli.home, { [`${kind}.mjs`]: adapterWith(kind, changes) });
  await cli.run(
    'confer',
    'config',
    'set',
    'adapters',
    '~/gone.mjs',
    ...Object.keys(faults).map((kind) => `~/${kind}.mjs`),
  );
  const { exitCode, stdout } = await cli.run('vsearch', 'okapi', '--json');
  const { hits, warnings } = JSON.parse(stdout);
  expect([exitCode, hits.map(({ kind }) => kind).sort()]).toEqual([0, ['claude', 'sound']]);
  const expected = [
    /gone.mjs.*does not exist/,
    /throws.*boom/,
    /exits.*code 3/,
    /spins.*no answer in 10 s/,
    /nonsense.*sources.0.id/,
    /babbles.*read.events/,
  ];
  expect(expected.filter((pattern) => !warnings.some((warning) => pattern.test(warning)))).toEqual([]);
  expect((await cli.run('confer', 'adapter', 'check', 'babbles')).exitCode).toBe(1);
  expect((await cli.run('confer', 'adapter', 'remove', '~/gone.mjs')).exitCode).toBe(0);
});

test('the aider example passes the conformance suite', async () => {
  const { exitCode, stdout } = await newCli().run('node', '--test', join(AIDER, 'test/conformance.test.js'));
  expect(exitCode, stdout).toBe(0);
});

test('with the aider example, a project’s sessions are found', async () => {
  const cli = newCli();
  const history = '# aider chat started at 2026-03-01 10:00:00\n\n#### Feed the okapi.  \n\nFed.\n';
  writeFiles(cli.home, { 'work/zoo/.aider.chat.history.md': history });
  await cli.shell(`confer adapter add ${AIDER}; confer config set roots.aider ~/work`);
  expect((await cli.json('vsearch', 'okapi')).hits).toMatchObject([{ kind: 'aider', cwd: join(cli.home, 'work/zoo') }]);
});

test('settings that still name the Gemini example get the built-in reader, without a warning', async () => {
  const cli = newCli();
  const records = [{ sessionId: 'gemini-session' }, { id: '1', type: 'user', content: 'an okapi' }];
  writeFiles(cli.home, { '.gemini/tmp/zoo/chats/session-1.jsonl': records });
  await cli.run('confer', 'config', 'set', 'adapters', join(CHECKOUT, 'examples/adapter-gemini'));
  expect(await cli.json('vrefer', '--list')).toMatchObject({ sessions: [{ kind: 'gemini' }], warnings: [] });
  expect((await cli.run('confer', 'adapter', 'remove', join(CHECKOUT, 'examples/adapter-gemini'))).exitCode).toBe(0);
});
