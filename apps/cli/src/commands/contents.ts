import type { ReadInput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { printCalls } from '../views/calls.js';
import { printOutline } from '../views/outline.js';
import { printEnding, printHeading } from '../views/transcript.js';

/** `vrefer --outline` and `--commands`: a session's prompts or its calls, a line for each. */
export async function contents(
  { flags, confer, terminal, suggest }: Omit<Invocation, 'flags'> & { flags: { json?: true; outline?: true } },
  input: ReadInput,
): Promise<void> {
  const { session, last, start, end: before, mask } = input;
  const window = { session, last, start, end: before, mask };
  const transcript = await (flags.outline ? confer.listPrompts(window) : confer.listCalls(window));
  terminal.warn(transcript.warnings);
  if (flags.json) return terminal.json(transcript);
  await terminal.paged(async () => {
    printHeading(terminal, transcript);
    await ('prompts' in transcript ? printOutline(terminal, transcript) : printCalls(terminal, transcript));
    terminal.line();
    printEnding(terminal, transcript);
    const [, end] = transcript.range;
    const example = suggest('vrefer', transcript.ref, '--range', `${Math.max(0, end - 2)}:${end}`, '--tools');
    terminal.line(`(read some of it: ${example})`, 'dim');
  });
}
