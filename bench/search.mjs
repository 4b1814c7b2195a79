import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { median, newBench, report, timed } from './harness.mjs';
import { wordOfRank, writeHistory } from './history.mjs';

export default function search(scale = '1') {
  const { home, json, peak, inStarts } = newBench();
  const { sessions, needles, bytes } = writeHistory(home, Number(scale));
  const [largest] = sessions;
  const conferHome = join(home, '.local/share/confer');
  const thrice = (body) => median([0, 1, 2].map(() => timed(body)));

  const parse = thrice(() => {
    for (const { path } of sessions) {
      const content = readFileSync(path);
      for (let start = 0, end = content.indexOf(10); end >= 0; start = end + 1, end = content.indexOf(10, start)) {
        JSON.parse(content.toString('utf8', start, end));
      }
    }
  });
  const ripgrep = (word) => {
    const folders = ['.claude', '.codex', '.pi'].map((name) => join(home, name));
    const paths = new Set(
      execFileSync('rg', ['--no-config', '-uuliF', word, ...folders], { encoding: 'utf8', maxBuffer: 2 ** 28 }).split(
        '\n',
      ),
    );
    return sessions.flatMap(({ id, path }) => (paths.has(path) ? id : [])).sort();
  };
  const found = (args, options) =>
    json('vsearch', [...args, '--limit', '100000'], options)
      .hits.map(({ sessionId }) => sessionId)
      .sort();
  const [inPrompts, inOutput] = [ripgrep(needles.prompt), ripgrep(needles.output)];
  console.log(`${(bytes / 1e6).toFixed(0)} MB in ${sessions.length} sessions; parse ${parse.toFixed(0)} ms`);

  report('floor: ripgrep, one word', thrice(() => ripgrep(needles.output)) / parse, '× parse');
  report(
    'floor: ripgrep, one word',
    inStarts(() => ripgrep(needles.output), 5),
    '× start',
  );
  report('first list', timed(() => assert.equal(json('vrefer', ['--list']).total, sessions.length)) / parse, '× parse');
  const nowhere = { env: { CONFER_HOME: '/dev/null/confer' } };
  report(
    'search with no index and no home',
    timed(() => assert.deepEqual(found([needles.prompt], nowhere), inPrompts)) / parse,
    '× parse',
  );
  let memory = 0;
  report('first search', timed(() => (memory = peak('vsearch', [needles.prompt]))) / parse, '× parse');
  report('  its peak memory', memory, 'MiB');
  const stored = readdirSync(conferHome, { recursive: true }).map((name) => join(conferHome, name));
  report('stored', (100 * stored.reduce((sum, path) => sum + statSync(path).size, 0)) / bytes, '% of the history');

  let appended = 0;
  function warm(label, options) {
    report(
      `${label}list`,
      inStarts(() => json('vrefer', ['--list'], options)),
      '× start',
    );
    report(
      `${label}rare word`,
      inStarts(() => assert.deepEqual(found([needles.prompt], options), inPrompts)),
      '× start',
    );
    report(
      `${label}common word`,
      inStarts(() => assert.equal(json('vsearch', [wordOfRank(9)], options).hits.length, 10)),
      '× start',
    );
    report(
      `${label}last 20 messages of 100 MB`,
      inStarts(() => json('vrefer', [largest.id, '--last', '20'], options)),
      '× start',
    );
    const appendAndSearch = () => {
      const word = `fresh${appended++}word`;
      largest.add([['prompt', word]]);
      assert.deepEqual(found([word], options), [largest.id]);
    };
    report(`${label}append, then search`, inStarts(appendAndSearch), '× start');
    report(
      `${label}word deep in tool output`,
      thrice(() => assert.deepEqual(found([needles.output, '--tools'], options), inOutput)) / parse,
      '× parse',
    );
  }
  warm('');

  // Root ignores file modes, so it runs these as another user.
  const asStranger = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
  for (const path of [join(home, '..'), join(home, '.local'), join(home, '.local/share')]) chmodSync(path, 0o755);
  for (const path of [conferHome, ...stored]) chmodSync(path, 0o555);
  warm('read-only home: ', asStranger);
  for (const path of [conferHome, ...stored]) chmodSync(path, 0o700);

  const samples = [3000, 20_000, 60_000, 140_000].map(wordOfRank);
  const recalls = samples.flatMap((word) => {
    const ours = new Set(found([word, '--tools']));
    return ripgrep(word).map((id) => ours.has(id));
  });
  report(
    `recall of ripgrep's ${recalls.length} hits for ${samples.length} words`,
    (100 * recalls.filter(Boolean).length) / recalls.length,
    '%',
  );
}
