import { type ProcessTreeOptions, runProcessTree } from '@confer/host/processes';

export const MAX_OUTPUT_BYTES = 4 * 1024 * 1024;
const KEPT_ERROR_CHARACTERS = 64 * 1024;

export interface Finished {
  /** Null when a signal ended it. */
  exitCode: number | null;
  overflowed: boolean;
  stdout: string;
  /** Only its last whole lines. */
  stderr: string;
}

/** Runs an answering agent, and collects what it prints. However this ends, none of its processes is left. */
export async function runAgent(
  argv: string[],
  { signal, ...options }: Pick<ProcessTreeOptions, 'cwd' | 'env' | 'input' | 'signal'>,
): Promise<Finished> {
  signal.throwIfAborted();
  const overflow = new AbortController();
  let stdout = '';
  let stdoutBytes = 0;
  let stderr = '';
  let isStderrCut = false;
  const { code } = await runProcessTree(argv, {
    ...options,
    signal: AbortSignal.any([signal, overflow.signal]),
    graceSeconds: 0,
    onOutput(text) {
      stdoutBytes += Buffer.byteLength(text);
      if (stdoutBytes > MAX_OUTPUT_BYTES) overflow.abort();
      else stdout += text;
    },
    onErrorOutput(text) {
      isStderrCut ||= stderr.length + text.length > KEPT_ERROR_CHARACTERS;
      stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS);
    },
  });
  signal.throwIfAborted();
  // The part of a line after a cut could hold the end of a secret, which masking would not know for one.
  if (isStderrCut) stderr = stderr.replace(/^.*\n/, '');
  return { exitCode: code, overflowed: overflow.signal.aborted, stdout, stderr };
}
