import { count, shellLine } from '@confer/host';
import type { AskPlan, AskStream } from '@confer/protocol';
import type { Terminal } from '../terminal.js';

/** Citations this close together are shown by one command. */
const MAX_GAP = 6;
const MAX_COMMANDS = 8;

export function printAnswer(terminal: Terminal, result: AskStream, command: (range: string) => string): void {
  const { summarizer, context, total, name, ref, answer, citations = [], invalidCitations = [] } = result;
  const given =
    context?.mode === 'summary'
      ? `context summarized by ${context.agent}/${context.model || 'default model'} + ${context.searchMatches} search excerpts`
      : 'full transcript context';
  terminal.line(`[via ${summarizer?.kind} · read ${total} messages from ${name} (${ref}) · ${given}]`, 'dim');
  terminal.line(`\n${answer}\n`);

  const ranges = rangesOf(citations);
  if (invalidCitations.length > 0)
    terminal.line(`(cited, but not in this session: msg ${invalidCitations.slice(0, 20).join(', ')})`, 'dim');
  for (const range of ranges) terminal.line(`(cited messages: ${command(range)})`, 'dim');
  if (ranges.length === 0) terminal.line(`(no message is cited; to read them all: ${command(`0:${total}`)})`, 'dim');
}

/** Message numbers as the few ranges that show them. */
export function rangesOf(indexes: readonly number[]): string[] {
  const ranges: [number, number][] = [];
  for (const index of indexes.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last && (index - last[1] < MAX_GAP || ranges.length === MAX_COMMANDS)) last[1] = index + 1;
    else ranges.push([index, index + 1]);
  }
  return ranges.map((range) => range.join(':'));
}

export function printPlan(terminal: Terminal, { mode, total, estimatedTokens, summarizer, answerer }: AskPlan): void {
  terminal.line(
    `mode: ${mode === 'full' ? 'full transcript' : `summary, in ${count(summarizer?.pieces ?? 0, 'piece')}`}`,
  );
  terminal.line(`estimated tokens: ${estimatedTokens} (${count(total, 'message')})`);
  if (summarizer) printStep(terminal, 'summarizer', summarizer);
  printStep(terminal, 'agent', answerer);
  terminal.line('(nothing was run)', 'dim');
}

export function printStep(terminal: Terminal, role: string, step: AskPlan['answerer']): void {
  terminal.line(`${role}: ${step.kind}`, 'bold');
  for (const probe of step.probes) terminal.line(`  first, to complete the command: ${shellLine(probe)}`);
  terminal.line(`  command: ${shellLine(step.argv)}`);
  if (step.env.length > 0) terminal.line(`  sets: ${step.env.join(', ')}`);
}
