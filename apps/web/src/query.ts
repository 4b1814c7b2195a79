import { useEffect, useRef, useState } from 'preact/hooks';
import { call, type Failure, type Results } from './api.js';
import { useChanges } from './live.js';

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 60_000;

export interface Query<T> {
  /** The latest result. It stays while the next one loads, and while the server is away. */
  data?: T;
  error?: Failure;
  retry(): void;
}

/** Calls an operation, and again when its input or `version` changes. With no input, it calls nothing. */
export function useQuery<Name extends keyof Results>(
  name: Name,
  input: object | undefined,
  version?: unknown,
): Query<Results[Name]> {
  const [state, setState] = useState<Omit<Query<Results[Name]>, 'retry'>>({});
  const reload = useRef<() => void>(undefined);
  const refreshes = useChanges('refresh');
  useEffect(() => reload.current?.(), [version, refreshes]);

  useEffect(() => {
    if (!input) return setState({});
    const stop = new AbortController();
    let data: Results[Name] | undefined;
    let isBusy = false;
    let isDue = false;
    let pause = FIRST_RETRY_MS;
    let timer: number | undefined;

    const load = async (): Promise<void> => {
      // A reload waits for the call in progress, or steady changes would keep a slow one from ever ending.
      if (isBusy) {
        isDue = true;
        return;
      }
      isBusy = true;
      isDue = false;
      clearTimeout(timer);
      let error: Failure | undefined;
      try {
        data = await call(name, input, stop);
        pause = FIRST_RETRY_MS;
      } catch (thrown) {
        error = thrown as Failure;
      }
      isBusy = false;
      if (stop.signal.aborted) return;

      if (error && mayPass(error)) {
        timer = window.setTimeout(load, pause);
        pause = Math.min(pause * 2, LAST_RETRY_MS);
      } else if (error) data = undefined;
      setState({ data, error });
      if (isDue) void load();
    };
    reload.current = () => void load();
    void load();
    return () => {
      stop.abort();
      clearTimeout(timer);
      reload.current = undefined;
    };
  }, [name, JSON.stringify(input)]);
  return { ...state, retry: () => reload.current?.() };
}

/** Whether the same call may well work a little later. */
function mayPass({ code }: Failure): boolean {
  return code === 'unavailable' || code === 'limit';
}
