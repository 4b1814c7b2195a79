// Each way in which a turn can be stopped has a `vflow resume` that gets past it. These are that command's flags.
import { shellLine } from '@confer/host';
import type { Denial } from '../state/entries.js';

/** The commands that every member may run. `confer` itself is not among them, as it can change settings. */
export const MEMBER_COMMANDS = {
  vflow: 'workflow',
  vtell: 'tell',
  vspawn: 'spawn',
  vstat: 'stat',
  vself: 'self',
  vrefer: 'refer',
  vsearch: 'search',
};

const MAX_ALLOWED = 5;

export function resumeCommand(id: string, remedy: readonly string[] = []): string {
  return shellLine(['vflow', 'resume', id, ...remedy]);
}

/** Why a denial stopped the work, and what helps. */
export function explainDenial(denial: Denial): { reason: string; remedy: string[] } {
  const { at, remedy: advice } = denial;
  const reason = `a permission stopped it at "${at}"`;
  const doWithout = ['--text', 'What was refused is not allowed. Go on without it.'];
  if (advice) return { reason: `${reason}; to allow that, ${advice}`, remedy: doWithout };
  if (denial.isTool) return { reason, remedy: doWithout };

  const starts = findCommandStarts(at);
  const isOwn = (start: string): boolean => Object.hasOwn(MEMBER_COMMANDS, start.split(' ')[0] ?? '');
  // Confer's commands are always allowed, so it was the form of this one that the agent's rules did not like.
  if (starts.some(isOwn)) {
    const text = 'Run the command by itself, with its text in a heredoc, as your instructions show.';
    return { reason, remedy: ['--text', text] };
  }
  const missing = starts.slice(0, MAX_ALLOWED);
  return { reason, remedy: missing.length > 0 ? missing.flatMap((start) => ['--allow', start]) : doWithout };
}

/** The first two words of each command in a shell line, as `--allow` takes them. */
function findCommandStarts(line: string): string[] {
  const withoutText = line.replace(/<<.*/s, '').replace(/'[^']*('|$)|"[^"]*("|$)/g, "''");
  const starts = withoutText.split(/&&|\|\|?|;/).map((command) => {
    const [program = '', second = ''] = command.trim().split(/\s+/);
    return /^[\w@%+=:./-]+$/.test(second) ? `${program} ${second}` : program;
  });
  return [...new Set(starts)].filter((start) => /^[^(),'…]+$/.test(start) && !/^cd( |$)/.test(start));
}
