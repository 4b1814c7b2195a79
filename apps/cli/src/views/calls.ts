import type { CallList } from '@confer/protocol';
import type { Call } from '@confer/protocol/internal';
import { cut, widthOf } from '../columns.js';
import type { Style, Terminal } from '../terminal.js';

const OUTCOMES: Record<Call['outcome'], { text: string; style: Style }> = {
  ok: { text: '  ok      ', style: 'good' },
  failed: { text: '  failed  ', style: 'bad' },
  unknown: { text: '  ?       ', style: 'dim' },
};

export async function printCalls(terminal: Terminal, { calls, total, kept, remote }: CallList): Promise<void> {
  const width = terminal.isInteractive ? terminal.size.columns : Infinity;
  const numberWidth = `#${total}`.length;
  for (const { index, name, subject, outcome, failure } of calls) {
    const room = width - numberWidth - OUTCOMES[outcome].text.length;
    const call = cut(`${name}: ${subject}`, room);
    const reason = failure ? cut(`→ ${failure}`, room - widthOf(call) - 2) : '';
    terminal.spans([
      { text: `#${index}`.padEnd(numberWidth), style: 'accent' },
      OUTCOMES[outcome],
      { text: call },
      { text: reason && `  ${reason}`, style: 'dim' },
    ]);
    if (!(await terminal.wantsMore())) return;
  }
  if (calls.length > 0) return;
  terminal.line(kept || remote ? 'a copy does not hold the tool calls' : 'no tool calls');
}
