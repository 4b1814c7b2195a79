// usage: node smoke.mjs <empty folder> <the CLI's tarball> [<npm-cli.js>]
// Installs the CLI and uses each part of it once. It runs on Windows' Node, there or under Wine, and needs git on PATH.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { eventually, machineIn, write } from './machine.mjs';
import { send } from './request.mjs';

const [folder, tarball, npmScript = join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')] =
  process.argv.slice(2);
const machine = machineIn(folder);
machine.install(resolve(tarball), npmScript);
const { home, shop, run, json, type } = machine;

const LINE = 'export const limiter = createTokenBucket({ perMinute: 60, burst: 10 });';
const conferHome = join(home, '.local', 'share', 'confer');
const idsOf = ({ sessions, hits }) => (hits ?? sessions).map(({ sessionId }) => sessionId).sort();

function addSession(id, cwd, title, ...contents) {
  const records = contents.map((content, at) => ({
    ...{
      uuid: `${id}-${at}`,
      parentUuid: at === 0 ? null : `${id}-${at - 1}`,
      type: at % 2 === 0 ? 'user' : 'assistant',
    },
    ...{ cwd, timestamp: new Date(Date.now() - 600_000 + at * 1000).toISOString() },
    message: {
      id: `${id}-${at}`,
      content,
      model: 'claude-sonnet-4-20250514',
      usage: { input_tokens: 900, output_tokens: 100 },
    },
  }));
  const lines = [...records, { type: 'custom-title', customTitle: title }].map(
    (record) => `${JSON.stringify(record)}\n`,
  );
  write(join(home, '.claude/projects', id, `${id}.jsonl`), lines.join(''));
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function firstLine(stream) {
  const [line] = await once(createInterface({ input: stream }), 'line');
  return JSON.parse(line);
}

const edit = {
  type: 'tool_use',
  id: 'edit',
  name: 'Write',
  input: { file_path: join(shop, 'limit.js'), content: LINE },
};
const edited = { type: 'tool_result', tool_use_id: 'edit', content: 'Written' };
addSession('windows-1', shop.toLowerCase(), 'Rate limits', 'Add a token bucket', [edit], [edited], 'Added; €0 spent.');
addSession('windows-2', join(home, 'Client'), 'Private', 'The walnut contract', 'Noted.');
addSession('from-linux', '/work/blog', 'Blog', 'A bucket of posts', 'Done.');

const CHECKS = {
  async 'lists, reads and searches'() {
    await run('confer config set exclude ~\\CLIENT');
    assert.deepEqual(idsOf(await json('vrefer --list')), ['from-linux', 'windows-1', 'windows-2']);
    assert.match(await run('vrefer "rate limits"'), /Added; €0 spent\./);
    // A search can also succeed without its SQLite driver, by scanning; a sync cannot.
    await run('confer sync');
    assert.deepEqual(idsOf(await json('vsearch bucket')), ['from-linux', 'windows-1']);
  },

  async 'filters by paths of either platform'() {
    assert.deepEqual(idsOf(await json('vrefer --list --here')), ['windows-1']);
    assert.deepEqual(idsOf(await json('vrefer --list --project /work/blog')), ['from-linux']);
    assert.deepEqual(idsOf(await json('vsearch --file LIMIT.js')), ['windows-1']);
  },

  async 'keeps its data where earlier releases did, without what is excluded'() {
    const stored = ['cache/index.db', 'data/kept.db']
      .map((name) => readFileSync(join(conferHome, name), 'latin1'))
      .join();
    assert.deepEqual([stored.includes('bucket'), stored.includes('walnut')], [true, false]);
  },

  async 'stores nothing of the demo'() {
    assert.match(await run('vsearch token bucket --demo'), /Rate limits/);
    assert.equal(existsSync(join(home, 'npm/node_modules/@confer/cli/dist/demo/.local')), false);
  },

  async 'counts usage'() {
    assert.equal((await json('confer usage --here')).total.output, 200);
  },

  async 'blames a line and a commit'() {
    write(join(shop, 'limit.js'), `${LINE}\r\n`);
    for (const words of ['init -q', 'add .', '-c user.name=A -c user.email=a@example.com commit -qm Limit'])
      await run(`git ${words}`);
    for (const target of ['.\\limit.js:1', 'HEAD'])
      assert.deepEqual(idsOf(await json(`confer blame ${target}`)), ['windows-1']);
  },

  async 'suggests commands for PowerShell'() {
    const { command } = await json('confer resume windows-1');
    assert.equal(command, `cd -LiteralPath '${shop.toLowerCase()}'; if ($?) { claude --resume windows-1 }`);
    assert.match(await run('confer completion powershell'), /^Register-ArgumentCompleter/);
  },

  async "asks through npm's batch file and through another"() {
    for (const [agent, emptyFlag] of [
      ['claude', '--tools'],
      ['pi', '--append-system-prompt'],
    ]) {
      assert.match(await run(`vrefer windows-1 --ask "Which limiter?" --with ${agent}`), /A token bucket, for €0\./);
      const { args, prompt, cwd, temporary } = machine.lastCall();
      assert.equal(args[args.indexOf(emptyFlag) + 1], '');
      assert.match(prompt, /€0 spent.*Which limiter\?|Which limiter\?.*€0 spent/s);
      assert.equal(dirname(cwd), temporary);
      assert.deepEqual(readdirSync(machine.temporary), []);
    }
  },

  async 'ends an agent and its child at the time limit, and when Confer is killed'() {
    const ask = ['vrefer', 'windows-1', '--ask', 'Well?', '--with', 'claude'];
    for (const isKilled of [false, true]) {
      rmSync(machine.env.CALL_FILE);
      const confer = machine.start([...ask, '--timeout', isKilled ? '600' : '10'], { HANGS: '1' });
      const exited = once(confer, 'exit');
      const { pids } = await eventually(machine.lastCall);
      assert.deepEqual(pids.map(isAlive), [true, true]);
      if (isKilled) confer.kill();
      await exited;
      await eventually(() => assert.deepEqual(pids.map(isAlive), [false, false]));
    }
  },

  async 'writes a briefing'() {
    assert.match(await run('confer continue windows-1 --print'), /Add a token bucket/);
  },

  async 'sets an agent up with a server that starts, and takes that away'() {
    const settings = join(home, '.claude.json');
    write(settings, '{\r\n  "theme": "dark"\r\n}\r\n');
    await run('confer setup --yes --agent claude');
    assert.match(await run('confer setup --yes --agent claude'), /nothing to change/);

    const { command, args } = JSON.parse(readFileSync(settings, 'utf8')).mcpServers.confer;
    const server = spawn(command, args, { cwd: shop, env: machine.env });
    const call = (id, method, params) => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
      return firstLine(server.stdout);
    };
    await call(1, 'initialize', {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 'smoke', version: '1' },
    });
    const { result } = await call(2, 'tools/call', { name: 'sessions_search', arguments: { query: 'token bucket' } });
    assert.deepEqual(idsOf(result.structuredContent), ['windows-1']);
    server.stdin.end();
    await once(server, 'exit');

    await run('confer setup --remove --yes');
    assert.equal(readFileSync(settings, 'utf8'), '{\r\n  "theme": "dark"\r\n}\r\n');
  },

  async 'serves the page, and rebuilds the index while the server has it open'() {
    const server = machine.start(['confer', 'serve', '--port', '0', '--json']);
    try {
      const { url, token } = await firstLine(server.stdout);
      const page = await send(url);
      const script = await send(new URL(/<script[^>]* src="([^"]+)"/.exec(page.text)[1], url));
      assert.match(script.type, /javascript/);
      const headers = { authorization: `Bearer ${token}` };
      const search = async () =>
        idsOf(JSON.parse((await send(`${url}/v1/searchSessions`, { query: 'token' }, headers)).text));
      assert.deepEqual(await search(), ['windows-1']);
      await run('confer sync --rebuild');
      assert.deepEqual(await search(), ['windows-1']);
    } finally {
      server.kill();
    }
  },

  async 'runs a flow'() {
    assert.equal((await json('confer flow run retail_order --demo')).passed, true);
  },

  async 'refuses to spawn, in one line that names WSL'() {
    const { code, stderr } = await type('vspawn --agent claude "Add tests"');
    assert.equal(code, 1);
    assert.match(stderr, /^vspawn: [^\n]*WSL\n$/);
  },
};

for (const [name, check] of Object.entries(CHECKS)) {
  try {
    await check();
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}\n${error.stack}`);
    process.exitCode = 1;
  }
}
