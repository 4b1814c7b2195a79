import { oneLine } from '@confer/host';
import { defineCommand, required, usageError } from '../command.js';
import { table } from '../layout.js';

export const create = defineCommand({
  usage: ['<user> [--read | --write] [--project DIR|REMOTE]'],
  flags: {
    user: { type: 'string', value: 'NAME', about: 'The user, in place of the argument' },
    read: { type: 'boolean', about: 'Only read pushed sessions; the default', overrides: ['write'] },
    write: { type: 'boolean', about: 'Also push sessions, and run flows', overrides: ['read'] },
    project: {
      type: 'list',
      value: 'DIR|REMOTE',
      about: 'Only sessions in this directory or git repository; may be repeated',
    },
  },
  maxWords: 1,
  examples: ['confer token create "$USER" --write', 'confer token create ci --project github.com/acme/shop'],
  async run({ flags, words, confer, terminal }) {
    if (flags.user && words[0]) throw usageError('name the user once');
    const user = required(flags.user ?? words[0], 'the user');
    const result = await confer.createToken({ user, access: flags.write ? 'write' : 'read', projects: flags.project });
    if (flags.json) return terminal.json(result);
    terminal.line(result.token);
    terminal.note(
      `${result.id}: lets ${result.user} ${result.access}. It is shown only now; they give it to \`confer login\`.`,
    );
  },
});

export const list = defineCommand({
  usage: [''],
  flags: {},
  async run({ flags, confer, terminal }) {
    const result = await confer.listTokens();
    if (flags.json) return terminal.json(result);
    if (result.tokens.length === 0) return terminal.line('no tokens; to make one: confer token create <user> --write');
    const rows = result.tokens.map(({ id, user, access, projects, createdAt, revokedAt }) => [
      id,
      user,
      revokedAt ? 'revoked' : access,
      createdAt.slice(0, 10),
      oneLine(projects?.join(', ') ?? 'all'),
    ]);
    for (const line of table([['ID', 'USER', 'ACCESS', 'CREATED', 'PROJECTS'], ...rows])) terminal.line(line);
  },
});

export const revoke = defineCommand({
  usage: ['<id>'],
  flags: {},
  maxWords: 1,
  examples: ['confer token revoke 3f9a1c0b72de'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.revokeToken({ token: required(words[0], "the token's id") });
    if (flags.json) terminal.json(result);
    else terminal.line(`revoked ${result.id} of ${result.user}`);
  },
});
