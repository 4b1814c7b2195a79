import { shellLine } from '@confer/host';
import { flagsOf } from '../arguments.js';
import { defineCommand, required, usageError } from '../command.js';
import { commands } from './index.js';

/** What may follow a program and its first words, such as "confer flow". */
type Followers = Map<string, string[]>;

const SCRIPTS: Record<string, (followers: Followers, programs: string[]) => string> = {
  bash: (followers, programs) => `_confer() {
  local line="\${COMP_WORDS[0]##*/} \${COMP_WORDS[*]:1:COMP_CWORD-1} " offered
${caseOf(followers)}
  COMPREPLY=($(compgen -W "$offered" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _confer ${programs.join(' ')}`,

  zsh: (followers, programs) => `_confer() {
  local line="\${words[1]:t} \${words[2,CURRENT-1]} " offered
${caseOf(followers)}
  compadd -- \${=offered} || _files
}
compdef _confer ${programs.join(' ')}`,

  fish: (followers, programs) => `function __confer_offered
  switch (string join ' ' -- (commandline -opc) '' | string replace -r '^\\S*/' '')
${[...followers].map(([start, words]) => `    case ${shellLine([`${start} *`])}\n      printf '%s\\n' ${words.join(' ')}`).join('\n')}
  end
end
${programs.map((program) => `complete -c ${program} -a '(__confer_offered)'`).join('\n')}`,
};

export const completion = defineCommand({
  usage: ['bash|zsh|fish'],
  flags: {},
  maxWords: 1,
  examples: ['eval "$(confer completion bash)"', 'eval "$(confer completion zsh)"', 'confer completion fish | source'],
  async run({ flags, words, terminal }) {
    const shell = required(words[0], 'the shell').toLowerCase();
    if (!Object.hasOwn(SCRIPTS, shell)) throw usageError(`there are no completions for "${shell}"`);
    const programs = ['confer', ...Object.values(commands).flatMap(({ alias }) => alias ?? [])];
    const script = SCRIPTS[shell]?.(await followersOf(), programs);
    if (flags.json) terminal.json({ shell, script });
    else terminal.line(script);
  },
});

/** The longest starts come first, since the first that fits decides. */
async function followersOf(): Promise<Followers> {
  const followers: Followers = new Map();
  const offer = (start: string, words: string[]): unknown =>
    followers.set(start, [...new Set([...(followers.get(start) ?? []), ...words])]);
  for (const [name, { alias, load }] of Object.entries(commands)) {
    const command = await load();
    const actions = command.usage.flatMap((form) => /^[a-z][a-z|-]*(?= |$)/.exec(form)?.[0].split('|') ?? []);
    const words = [...actions, ...[...Object.keys(flagsOf(command)), 'help'].map((flag) => `--${flag}`)];
    for (const start of [`confer ${name}`, ...(alias ? [alias] : [])]) offer(start, words);
    const [group = '', member] = name.split(' ');
    if (member) offer(`confer ${group}`, [member]);
    offer('confer', [group]);
  }
  return new Map([...followers].sort(([a], [b]) => b.length - a.length));
}

function caseOf(followers: Followers): string {
  const arms = [...followers].map(([start, words]) => `    "${start} "*) offered="${words.join(' ')}" ;;`);
  return ['  case $line in', ...arms, '  esac'].join('\n');
}
