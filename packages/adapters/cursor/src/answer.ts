// Follows Cursor's documentation, and has not been run against the program.
import { join } from 'node:path';
import { type AnswerCommand, type AnswerRequest, option } from '@confer/adapter-kit';

/** No flag removes the tools, but a workspace's deny rules override every allow rule. */
const DENIED = ['Shell(*)', 'Read(**)', 'Read(/**)', 'Write(**)', 'Write(/**)', 'WebFetch(*)', 'Mcp(*:*)'];

export function command({ model, effort, cwd }: AnswerRequest): AnswerCommand {
  if (effort) throw new Error('it has no setting for effort');
  return {
    args: [
      ...['-p', '--mode', 'ask', '--trust', '--output-format', 'text', '--workspace', cwd],
      ...option('--model', model),
    ],
    files: { [join(cwd, '.cursor', 'cli.json')]: JSON.stringify({ permissions: { allow: [], deny: DENIED } }) },
  };
}
