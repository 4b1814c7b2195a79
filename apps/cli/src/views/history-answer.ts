import { count } from '@confer/host';
import type { AskHistoryOutput, AskHistoryPlan } from '@confer/protocol';
import type { Terminal } from '../terminal.js';
import { printStep, rangesOf } from './answer.js';

type Sources = AskHistoryPlan['sources'];

export function printHistoryAnswer(
  terminal: Terminal,
  { summarizer, answer, sources = [], citations = [], invalidCitations = [] }: AskHistoryOutput,
  command: (ref: string, range: string) => string,
): void {
  terminal.line(`[via ${summarizer?.kind} · read ${amountOf(sources)} · search excerpts only]`, 'dim');
  terminal.line(`\n${answer}\n`);
  if (invalidCitations.length > 0) {
    terminal.line(`(cited, but not among those read: ${invalidCitations.slice(0, 20).join(', ')})`, 'dim');
  }
  if (citations.length === 0) terminal.line('(no message is cited)', 'dim');
  for (const { ref, name, messageIndexes } of sources) {
    const cited = citations.flatMap((citation) => (citation.ref === ref ? citation.messageIndex : []));
    const [label, indexes] = citations.length > 0 ? ['cited in', cited] : ['read in', messageIndexes];
    for (const range of rangesOf(indexes)) terminal.line(`(${label} ${name}: ${command(ref, range)})`, 'dim');
  }
}

export function printHistoryPlan(terminal: Terminal, { sources, estimatedTokens, answerer }: AskHistoryPlan): void {
  terminal.line(`estimated tokens: ${estimatedTokens} (${amountOf(sources)})`);
  for (const { name, ref, messageIndexes } of sources)
    terminal.line(`  ${name} (${ref}): msg ${messageIndexes.join(', ')}`);
  printStep(terminal, 'agent', answerer);
  terminal.line('(nothing was run)', 'dim');
}

function amountOf(sources: Sources): string {
  const messages = sources.flatMap(({ messageIndexes }) => messageIndexes);
  return `${count(messages.length, 'message')} from ${count(sources.length, 'session')}`;
}
