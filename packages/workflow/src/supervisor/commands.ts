// The owner's own shell commands: the setup of a worktree, and the checks. They come from the grant alone.
import { agentEnvironment, tail, withoutControls } from '@confer/host';
import { runProcessTree } from '@confer/host/processes';
import { maskSecrets } from '@confer/masking';
import type { WorkflowContext } from '../context.js';
import type { CheckResult } from '../rules/run.js';
import type { Grant } from '../state/grant.js';
import { abortAfter, GRACE_SECONDS, MASKING_MARGIN } from './process.js';

const DEFAULT_CHECK_SECONDS = 600;
const OUTPUT_CHARACTERS = 6000;

/** Runs the checks in order, up to the first that fails. */
export async function runChecks(
  context: WorkflowContext,
  grant: Grant,
  cwd: string,
  signal: AbortSignal,
): Promise<CheckResult> {
  const seconds = grant.limits.checkTimeout ?? DEFAULT_CHECK_SECONDS;
  let result: CheckResult | undefined;
  for (const command of grant.checks ?? []) {
    const late = new AbortController();
    const stopClock = abortAfter(seconds, late);
    result = await runCommand(context, command, cwd, AbortSignal.any([signal, late.signal])).finally(stopClock);
    if (late.signal.aborted) {
      const output = `${result.output}\n[ended at the time limit of ${seconds} s, which the owner sets with --check-timeout]`;
      return { ...result, exitCode: null, output: output.trim() };
    }
    if (result.exitCode !== 0) return result;
  }
  if (!result) throw new Error('the grant names no check');
  return result;
}

export async function runCommand(
  { adapters, host }: WorkflowContext,
  command: string,
  cwd: string,
  signal: AbortSignal,
): Promise<CheckResult> {
  let output = '';
  const collect = (text: string): void => {
    output = (output + text).slice(-OUTPUT_CHARACTERS - MASKING_MARGIN);
  };
  // Both outputs share one pipe, so that they keep their order.
  const { code } = await runProcessTree(['/bin/sh', '-c', `exec 2>&1\n${command}`], {
    cwd,
    env: { ...agentEnvironment(adapters, host), PWD: cwd },
    input: '',
    signal,
    graceSeconds: GRACE_SECONDS,
    onOutput: collect,
    onErrorOutput: collect,
  });
  const masked = maskSecrets(withoutControls(output)).trim();
  return { command: maskSecrets(command), exitCode: code, output: tail(masked, OUTPUT_CHARACTERS) };
}
