import { defineCommand, required, usageError } from '../command.js';
import { textFrom } from '../stdin.js';
import type { Terminal } from '../terminal.js';
import { rightsOf } from '../views/server.js';

export const login = defineCommand({
  usage: ['<url>'],
  flags: {
    token: {
      type: 'string',
      value: 'TOKEN',
      about: 'In place of typing or piping it; other users can see a command line',
    },
  },
  maxWords: 1,
  examples: ['confer login https://confer.example.com', 'confer login https://confer.example.com < token.txt'],
  async run({ flags, words, confer, terminal }) {
    const url = required(words[0], "the server's address");
    const token = flags.token ?? (await askForToken(terminal));
    if (!token?.trim())
      throw usageError(
        'no token was given',
        "type it or pipe it in; the server's operator makes one with `confer token create`",
      );
    const result = await confer.login({ url, token });
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);
    terminal.line(`logged in to ${result.url} as ${result.user} on ${result.machine}; ${rightsOf(result)}`);
    if (result.access !== 'read')
      terminal.line('(to see what a project would share: confer push --project <dir> --dry-run)', 'dim');
  },
});

export const logout = defineCommand({
  usage: [''],
  flags: {},
  async run({ flags, confer, terminal }) {
    const result = await confer.logout();
    if (flags.json) terminal.json(result);
    else terminal.line(result.url ? `logged out of ${result.url}` : 'not logged in');
    terminal.warn(result.warnings);
  },
});

async function askForToken(terminal: Terminal): Promise<string | undefined> {
  if (!process.stdin.isTTY) return (await textFrom([])) ?? process.env.CONFER_TOKEN;
  terminal.finish();
  const { PasswordPrompt } = await import('@clack/core');
  const typed = await new PasswordPrompt({
    output: process.stderr,
    render() {
      return `Token: ${this.masked}`;
    },
  }).prompt();
  return typeof typed === 'string' ? typed : undefined;
}
