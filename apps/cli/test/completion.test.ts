import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from './cli.js';
import { lacksTmux, openScreen } from './screen.js';

test('commands, members, actions, flags, agents and sessions are offered where each fits', async () => {
  const cli = newCli();
  cli.session('aaaaaaaa-1').talk('Rate limits', 'Yes.');
  cli.session('bbbbbbbb-1').talk('Twin', 'Yes.');
  cli.session('cccccccc-1').talk('twin', 'Yes.');
  const offered = async (line) =>
    (await cli.run('confer', '__complete', '--', ...line.split(' '))).stdout.split('\n').filter(Boolean).sort();
  expect(await offered('confer s')).toEqual(expect.arrayContaining(['search', 'session', 'setup']));
  expect(await offered('confer su')).toEqual([]);
  expect(await offered('confer help flow r')).toEqual(['replay', 'run']);
  expect(await offered('confer flow run retail_order ')).toContain('--against');
  expect(await offered('/usr/bin/vflow ')).toEqual(expect.arrayContaining(['dispatch', '--round']));
  expect(await offered('vsearch --')).not.toContain('--against');
  expect(await offered('vsearch x --agent claude,cod')).toEqual(['claude,codex']);
  expect(await offered('vrefer --last 3 ')).toEqual(['Rate limits', 'bbbbbbbb', 'cccccccc']);
  expect(await offered('vsearch x --session aa')).toEqual(['aaaaaaaa']);
  expect(await offered('vflow list ra')).toEqual(['Rate limits']);
  expect(await offered('vrefer aaaaaaaa Ra')).toEqual([]);
  expect(await offered('vrefer --project ')).toEqual([]);
});

const SHELLS = {
  bash: ['/usr/bin/bash --norc', 'eval "$(confer completion bash)"'],
  zsh: ['/usr/bin/zsh -f', 'autoload compinit; compinit -D -u; eval "$(confer completion zsh)"'],
  fish: ['/usr/bin/fish --no-config', 'confer completion fish | source'],
};

test.for(Object.keys(SHELLS))('in %s, a completed name reads its session, and stays text', async (name, { skip }) => {
  skip(lacksTmux || (!existsSync(`/usr/bin/${name}`) && !process.env.NO_SKIPS), `needs tmux and ${name}`);
  const cli = newCli();
  cli.session('aaaaaaaa-1').talk('Why is $(: >made) Bob’s "価格" isn\'t it', 'The first reply.');
  cli.session('bbbbbbbb-1').talk("Rate isn't limited", 'The second reply.');
  const [shell, load] = SHELLS[name];
  const screen = await openScreen(cli, { shell, columns: 120, rows: 40 });
  await screen.run(load);
  await screen.type('vrefer why\t');
  await screen.shows('価格');
  await screen.press('Enter');
  await screen.shows('The first reply.');
  await screen.type("confer expo\t 'Rate i\t");
  await screen.shows('limited');
  await screen.press('Enter');
  await screen.shows('The second reply.');
  expect(existsSync(join(cli.home, 'made'))).toBe(false);
});
