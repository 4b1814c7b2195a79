import { oneLine, pathFrom, shorten, tail } from '@confer/host';
import type { Transcript } from '@confer/protocol';
import { type Call, callsOf } from '@confer/protocol/internal';
import { cut, widthOf } from '../columns.js';
import type { Style, Terminal } from '../terminal.js';

const MAX_SUBJECT_CHARACTERS = 300;
const MAX_FAILURE_CHARACTERS = 120;
const OUTCOMES: Record<Call['outcome'], { text: string; style: Style }> = {
  ok: { text: '  ok      ', style: 'good' },
  failed: { text: '  failed  ', style: 'bad' },
  unknown: { text: '  ?       ', style: 'dim' },
};

/** Each call, with the number of its message. */
export async function* callsIn({ messages, cwd }: Transcript): AsyncGenerator<Call & { index: number }> {
  for await (const message of messages) {
    for (const { subject, failure, ...call } of callsOf(message)) {
      const files = call.changedFiles.map((file) => pathFrom(cwd, file));
      yield {
        index: message.index,
        ...call,
        subject: shorten(oneLine(files.join(', ') || pathFrom(cwd, subject)), MAX_SUBJECT_CHARACTERS),
        failure: failure && tail(oneLine(failure), MAX_FAILURE_CHARACTERS),
      };
    }
  }
}

export async function printCalls(terminal: Terminal, transcript: Transcript): Promise<void> {
  const width = terminal.isInteractive ? terminal.size.columns : Infinity;
  const numberWidth = `#${transcript.total}`.length;
  let hasCalls = false;
  for await (const { index, name, subject, outcome, failure } of callsIn(transcript)) {
    const room = width - numberWidth - OUTCOMES[outcome].text.length;
    const call = cut(`${name}: ${subject}`, room);
    const reason = failure ? cut(`→ ${failure}`, room - widthOf(call) - 2) : '';
    terminal.spans([
      { text: `#${index}`.padEnd(numberWidth), style: 'accent' },
      OUTCOMES[outcome],
      { text: call },
      { text: reason && `  ${reason}`, style: 'dim' },
    ]);
    hasCalls = true;
    if (!(await terminal.wantsMore())) return;
  }
  if (!hasCalls) terminal.line('no tool calls');
}
