import { usageLine } from '@confer/host';
import type { SelfOutput, SessionDetails } from '@confer/protocol';
import { whereabouts } from '../layout.js';
import type { Terminal } from '../terminal.js';

const INDENT = ' '.repeat(8);

export function printFamily(terminal: Terminal, family: SelfOutput): void {
  const { session, ancestors, children, continuedFrom, continuedIn = [], usage } = family;
  const { parentSessionId, continuedFromId, workflowIds, ref } = session;
  const noParent = parentSessionId ? `${parentSessionId} (no longer there)` : '(none; this is a top-level session)';
  terminal.line(`session: ${describe(session)}`);
  terminal.line(`parent: ${ancestors.map(describe).join(`\n${INDENT}`) || noParent}`);
  terminal.line(`children: ${children.length}`);
  for (const child of children) terminal.line(INDENT + describe(child));
  if (continuedFromId) {
    const source = continuedFrom ? describe(continuedFrom) : `${continuedFromId} (not on this machine)`;
    terminal.line(`continues: ${source}`);
  }
  for (const next of continuedIn) terminal.line(`continued in: ${describe(next)}`);
  if (usage) terminal.line(`usage: ${usageLine(usage)}`);
  if (workflowIds.length > 0) terminal.line(`(its workflows: vflow list ${ref})`, 'dim');
}

function describe({ ref, name, kind, archived, machine, owner }: SessionDetails): string {
  const about = [kind, whereabouts({ machine, owner })].filter(Boolean).join(' · ');
  return `${ref}  ${name} (${about})${archived ? ' [archived]' : ''}`;
}
