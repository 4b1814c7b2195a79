// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shells' own
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { newCli } from './cli.js';

/** Each prints what is offered after the words in $LINE. */
const SHELLS = {
  bash: 'eval "$(confer completion bash)"; COMP_WORDS=($LINE ""); COMP_CWORD=$(($(echo ${#COMP_WORDS[@]}) - 1)); _confer; echo "${COMPREPLY[@]}"',
  zsh: 'compdef() {}; compadd() { shift; echo "$@" }; eval "$(confer completion zsh)"; words=(${=LINE} ""); CURRENT=$#words; _confer',
  fish: 'confer completion fish | source; complete -C "$LINE "; complete -C "$LINE --"',
};

test.for(Object.keys(SHELLS))('%s completes commands, their members and their flags', async (shell, { skip }) => {
  skip(!existsSync(`/usr/bin/${shell}`) && !process.env.NO_SKIPS, `needs ${shell}`);
  const cli = newCli();
  const offered = async (LINE) =>
    (await cli.start([`/usr/bin/${shell}`, '-c', SHELLS[shell]], { env: { LINE } })).stdout.split(/\s+/);
  expect(await offered('confer')).toEqual(expect.arrayContaining(['search', 'flow']));
  expect(await offered('confer flow')).toContain('replay');
  expect(await offered('confer flow run retail_order')).toContain('--against');
  expect(await offered('vflow')).toEqual(expect.arrayContaining(['dispatch', '--round']));
  expect(await offered('vsearch')).not.toContain('--against');
});
