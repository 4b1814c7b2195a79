import { count, shellLine } from '@confer/host';
import type { BlamedSession, BlameEvidence } from '@confer/protocol';
import { defineCommand, required } from '../command.js';

export const blame = defineCommand({
  usage: ['<commit>', '<file>[:<line>[-<line>]]'],
  flags: { limit: { type: 'number', value: 'N', about: 'Name at most N sessions (default 10)' } },
  maxWords: 1,
  checksItsInput: ({ limit }, [target = '']) => limit === undefined && /^\S{1,200}$/.test(target),
  examples: ['confer blame HEAD~2', 'confer blame src/cart.ts:40-52'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.blame({ target: required(words[0], 'a commit or a file'), limit: flags.limit });
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);

    const { target, sessions, totalSessions, searchedSessions } = result;
    if (sessions.length === 0) {
      terminal.line(`no session is known to have made ${target} (${count(searchedSessions, 'session')} looked at)`);
      return;
    }
    terminal.line(`=== ${count(totalSessions, 'session')} behind ${target} ===`);
    for (const [at, session] of sessions.entries()) terminal.line(`\n${linesOf(session, at + 1).join('\n')}`);
    if (totalSessions > sessions.length) {
      const all = shellLine(['confer', 'blame', target, '--limit', String(Math.min(100, totalSessions))]);
      terminal.line(`\n${totalSessions - sessions.length} more: ${all}`);
    }
  },
});

function linesOf({ name, ref, kind, timestamp, evidence, prompt, command }: BlamedSession, place: number): string[] {
  return [
    [`[${place}] ${name} (${ref})`, kind, timestamp?.slice(0, 10)].filter(Boolean).join(' · '),
    ...evidence.map((piece) => `      [msg ${piece.messageIndex}] ${describe(piece)}`),
    ...(prompt ? [`      asked in msg ${prompt.messageIndex}: ${prompt.text}`] : []),
    `      read: ${command}`,
  ];
}

function describe({ type, commit, subject, lines, ofLines = 0 }: BlameEvidence): string {
  const named = `${commit?.slice(0, 7)} "${subject}"`;
  if (type === 'commit') return `made the commit ${named}`;
  return `wrote ${lines} of ${count(ofLines, 'line')} ${commit ? `in ${named}` : 'not yet committed'}`;
}
