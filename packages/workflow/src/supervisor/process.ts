import { type ProcessExit, type ProcessTreeOptions, runProcessTree } from '@confer/host/processes';
import { maskSecrets } from '@confer/masking';

export const GRACE_SECONDS = 2;
const MAX_LINE_CHARACTERS = 8 * 1024 * 1024;
const KEPT_ERROR_CHARACTERS = 4000;
/** Output is held this far past the place where it will be cut, so that a secret across the cut is masked whole. */
export const MASKING_MARGIN = 64 * 1024;

interface Options extends Pick<ProcessTreeOptions, 'cwd' | 'env' | 'input' | 'signal' | 'onError'> {
  onLine(line: string): Promise<void>;
}

export interface Exit extends ProcessExit {
  stderr: string;
}

/** Runs a program that ends with the supervisor, and gives its output line by line. */
export async function runWatched(argv: string[], { onLine, ...options }: Options): Promise<Exit> {
  let stderr = '';
  let pending = '';
  const exit = await runProcessTree(argv, {
    ...options,
    graceSeconds: GRACE_SECONDS,
    async onOutput(text) {
      const [first = '', ...rest] = text.split('\n');
      if (pending.length < MAX_LINE_CHARACTERS) pending += first;
      for (const next of rest) {
        const line = pending;
        pending = next;
        await onLine(line);
      }
    },
    onErrorOutput(text) {
      stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS - MASKING_MARGIN);
    },
  });
  if (pending) await onLine(pending).catch((error: unknown) => options.onError?.(error));
  return { ...exit, stderr: maskSecrets(stderr).slice(-KEPT_ERROR_CHARACTERS) };
}
