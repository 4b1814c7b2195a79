import type { AskHistoryInput, SearchOutput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { interruptible } from '../interrupt.js';
import type { askFlags } from '../shared-flags.js';
import { printHistoryAnswer, printHistoryPlan } from '../views/history-answer.js';

/** `vsearch --ask`. `printFallback` shows the results the way a plain search would. */
export async function askHistory(
  { flags, confer, terminal, suggest }: Invocation<Omit<typeof askFlags, 'ask'>>,
  search: AskHistoryInput,
  printFallback: (result: SearchOutput) => Promise<void>,
): Promise<void> {
  const { model, effort, timeout } = flags;
  const input = { ...search, with: flags.with, model, effort, timeout, fallback: !flags['no-fallback'] };
  if (flags['dry-run']) {
    const plan = await confer.planAskHistory(input);
    terminal.warn(plan.warnings);
    return flags.json ? terminal.json(plan) : printHistoryPlan(terminal, plan);
  }

  terminal.expectWait();
  const result = await interruptible(terminal, (signal) => confer.askHistory(input, { signal }));
  terminal.warn(result.warnings);
  if (result.askFailed) terminal.note(`vsearch: could not ask, so these are the search's results: ${result.askFailed}`);
  if (flags.json) terminal.json(result);
  else if (result.askFailed) await printFallback(result);
  else {
    const tools = search.tools ? ['--tools', '--max-tokens', '4000'] : [];
    printHistoryAnswer(terminal, result, (ref, range) => suggest('vrefer', ref, '--range', range, ...tools));
  }
}
