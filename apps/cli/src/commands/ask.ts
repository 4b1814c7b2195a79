import { streamJson } from '@confer/host';
import type { AskInput, ReadInput, Transcript } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { interruptible } from '../interrupt.js';
import type { askFlags } from '../shared-flags.js';
import { printAnswer, printPlan } from '../views/answer.js';

/** `vrefer --ask`. `printFallback` shows the transcript the way a plain read would. */
export async function ask(
  { flags, confer, terminal, suggest }: Invocation<typeof askFlags>,
  read: ReadInput,
  printFallback: (transcript: Transcript) => Promise<void>,
): Promise<void> {
  const { ask: question = '', model, effort, timeout } = flags;
  const input: AskInput = {
    ...read,
    question,
    with: flags.with,
    model,
    effort,
    timeout,
    fallback: !flags['no-fallback'],
  };
  if (flags['dry-run']) {
    const plan = await confer.planAsk(input);
    terminal.warn(plan.warnings);
    return flags.json ? terminal.json(plan) : printPlan(terminal, plan);
  }

  terminal.expectWait();
  const result = await interruptible(terminal, (signal) => confer.streamAsk(input, { signal }));
  terminal.warn(result.warnings);
  if (result.askFailed) terminal.note(`vrefer: could not ask, so this is the transcript: ${result.askFailed}`);
  if (flags.json) for await (const piece of streamJson(result)) terminal.jsonText(piece);
  else if (result.askFailed) await printFallback(result);
  else
    printAnswer(terminal, result, (range) =>
      suggest('vrefer', result.ref, '--range', range, ...(read.tools ? ['--tools'] : [])),
    );
}
