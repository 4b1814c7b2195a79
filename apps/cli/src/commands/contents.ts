import type { ReadInput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { callsIn, printCalls } from '../views/calls.js';
import { printOutline, promptsOf } from '../views/outline.js';
import { printEnding, printHeading } from '../views/transcript.js';

/** `vrefer --outline` and `--commands`: a session's prompts or its calls, a line for each. */
export async function contents(
  { flags, confer, terminal, suggest }: Omit<Invocation, 'flags'> & { flags: { json?: true; outline?: true } },
  input: ReadInput,
): Promise<void> {
  const transcript = await confer.streamSession({ ...input, tools: true, maxTokens: undefined });
  terminal.warn(transcript.warnings);
  if (flags.json) {
    const rows: unknown[] = [];
    for await (const row of flags.outline ? promptsOf(transcript) : callsIn(transcript)) rows.push(row);
    return terminal.json({ ...transcript, messages: undefined, [flags.outline ? 'prompts' : 'calls']: rows });
  }
  await terminal.paged(async () => {
    printHeading(terminal, transcript);
    await (flags.outline ? printOutline : printCalls)(terminal, transcript);
    terminal.line();
    printEnding(terminal, transcript);
    const [, end] = transcript.range;
    const example = suggest('vrefer', transcript.ref, '--range', `${Math.max(0, end - 2)}:${end}`, '--tools');
    terminal.line(`(read some of it: ${example})`, 'dim');
  });
}
