import { count, oneLine } from '@confer/host';
import type { Message, Transcript } from '@confer/protocol';
import { partsOf } from '@confer/protocol/internal';
import { states } from '../layout.js';
import type { Terminal } from '../terminal.js';
import { messageTime } from '../times.js';

/** `command` gives the line that reads a range of the same session in the same way. */
export async function printTranscript(
  terminal: Terminal,
  transcript: Transcript,
  command: (range: string, withBudget: boolean) => string,
  hasBudget: boolean,
): Promise<void> {
  const { total, range, omitted, truncated } = transcript;
  const [start, end] = range;
  printHeading(terminal, transcript);
  for await (const message of transcript.messages) {
    printMessageHeading(terminal, message);
    printParts(terminal, message);
    terminal.line();
    if (!(await terminal.wantsMore())) return;
  }
  printEnding(terminal, transcript);

  // Under a budget, a range without a start is read from its end, so that the pages join up.
  const earlier = hasBudget ? `:${start}` : `0:${start}`;
  const footers = [
    truncated &&
      `message #${start} is cut short to fit --max-tokens; the whole of it: ${command(`${start}:${end}`, false)}`,
    omitted &&
      `${count(omitted[1] - omitted[0], 'message')} left out to fit --max-tokens: ${command(omitted.join(':'), false)}`,
    start > 0 && `earlier messages: ${command(earlier, true)}`,
    end < total && `later messages: ${command(`${end}:${total}`, true)}`,
  ].filter(Boolean);
  if (footers.length > 0) terminal.line(`${footers.map((footer) => `(${footer})`).join('\n')}\n`, 'dim');
}

export function printHeading(terminal: Terminal, transcript: Omit<Transcript, 'messages'>): void {
  const { name, ref, kind, total, range } = transcript;
  const [start, end] = range;
  const showing = end > start ? `#${start}-#${end - 1}` : 'none';
  terminal.line(
    `=== Session: ${name} (${ref}) · ${kind}${states(transcript)} · ${total} messages · showing ${showing} ===`,
    'bold',
  );
  terminal.line();
}

/** The failure that a session ended on is no message, and would otherwise not show. */
export function printEnding(terminal: Terminal, { stopped, range, total }: Omit<Transcript, 'messages'>): void {
  if (!stopped || range[1] < total) return;
  const cause = stopped.reason === 'limit' ? 'a usage limit' : 'an error';
  terminal.line(`(it ended on ${cause}: ${stopped.message})\n`, 'bad');
}

export function printMessageHeading(terminal: Terminal, { index, role, timestamp, tools }: Message): void {
  const facts = [`#${index}`, role, messageTime(timestamp, terminal.isInteractive)].filter(Boolean);
  terminal.write(`[${facts.join(' ')}]`, role === 'user' ? 'accent' : 'bold');
  terminal.line(tools.length > 0 ? ` (${oneLine(tools.join(', '))})` : '', 'dim');
}

export function printParts(terminal: Terminal, message: Pick<Message, 'text' | 'details'>): void {
  for (const { label, text, isError } of partsOf(message)) {
    if (!label) {
      terminal.line(text);
      continue;
    }
    terminal.line(`  [${oneLine(label)}]`, isError ? 'bad' : 'good');
    if (!text) continue;
    // Line by line, since a pager ends every colour at the end of a line.
    for (const line of text.split(/\r\n?|\n/)) terminal.line(`    ${line}`, 'dim');
  }
}
