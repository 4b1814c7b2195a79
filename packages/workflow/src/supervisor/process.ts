import { oneLine, tail, withoutControls } from '@confer/host';
import { type ProcessExit, type ProcessTreeOptions, runProcessTree } from '@confer/host/processes';
import { maskSecrets } from '@confer/masking';
import { type Line, LineReader } from './lines.js';

export const GRACE_SECONDS = 2;
export const ERROR_CHARACTERS = 600;
const KEPT_ERROR_CHARACTERS = 4000;
/** Output is held this far past the place where it will be cut, so that a secret across the cut is masked whole. */
export const MASKING_MARGIN = 64 * 1024;

interface Options extends Pick<ProcessTreeOptions, 'cwd' | 'env' | 'input' | 'signal' | 'onError'> {
  onLine(line: Line): Promise<void>;
}

export interface Exit extends ProcessExit {
  stderr: string;
}

/** Runs a program that ends with the supervisor, and gives its output line by line. */
export async function runWatched(argv: string[], { onLine, ...options }: Options): Promise<Exit> {
  let stderr = '';
  const lines = new LineReader();
  const exit = await runProcessTree(argv, {
    ...options,
    graceSeconds: GRACE_SECONDS,
    async onOutput(text) {
      for (const line of lines.add(text)) await onLine(line);
    },
    onErrorOutput(text) {
      stderr = (stderr + text).slice(-KEPT_ERROR_CHARACTERS - MASKING_MARGIN);
    },
  });
  const last = lines.finish();
  if (last.text) await onLine(last).catch((error: unknown) => options.onError?.(error));
  return { ...exit, stderr: maskSecrets(stderr).slice(-KEPT_ERROR_CHARACTERS) };
}

/** Seconds are counted as they pass, so that neither sleep nor a changed clock uses them up. Gives the way to stop. */
export function abortAfter(seconds: number, controller: AbortController, reason?: unknown): () => void {
  let left = seconds;
  const clock = setInterval(() => --left <= 0 && controller.abort(reason), 1000);
  return () => clearInterval(clock);
}

export function summarizeError(text: string, length = ERROR_CHARACTERS): string {
  return tail(oneLine(maskSecrets(withoutControls(text))), length);
}
