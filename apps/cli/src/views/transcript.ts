import { count, oneLine } from '@confer/host';
import type { Message, Transcript } from '@confer/protocol';
import { labelDetails } from '@confer/protocol/internal';
import { states } from '../layout.js';
import type { Terminal } from '../terminal.js';

/** `command` gives the line that reads a range of the same session in the same way. */
export async function printTranscript(
  terminal: Terminal,
  transcript: Transcript,
  command: (range: string, withBudget: boolean) => string,
  hasBudget: boolean,
): Promise<void> {
  const { name, ref, kind, total, range, omitted, truncated } = transcript;
  const [start, end] = range;
  const showing = end > start ? `#${start}-#${end - 1}` : 'none';
  terminal.line(
    `=== Session: ${name} (${ref}) · ${kind}${states(transcript)} · ${total} messages · showing ${showing} ===`,
    'bold',
  );
  terminal.line();
  for await (const message of transcript.messages) printMessage(terminal, message);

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

function printMessage(terminal: Terminal, { index, role, text, timestamp, tools, details }: Message): void {
  const time = timestamp ? ` ${timestamp.slice(5, 10)} ${timestamp.slice(11, 16)}` : '';
  terminal.write(`[#${index} ${role}${time}]`, role === 'user' ? 'accent' : 'bold');
  terminal.line(tools.length > 0 ? ` (${oneLine(tools.join(', '))})` : '', 'dim');
  if (text) terminal.line(text);
  for (const detail of labelDetails(details)) {
    terminal.line(`  [${oneLine(detail.label)}]`, 'dim');
    if (detail.text) terminal.line(`    ${detail.text.replace(/\r\n?|\n/g, '\n    ')}`);
  }
  terminal.line();
}
