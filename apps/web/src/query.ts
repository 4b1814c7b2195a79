import { useEffect, useRef, useState } from 'preact/hooks';
import { call, type Failure, type Results } from './api.js';

export interface Query<T> {
  /** The latest result, which stays while the next one loads. */
  data?: T;
  error?: Failure;
  retry(): void;
}

/** Calls an operation, and again when its input or `version` changes. With no input, it calls nothing. */
export function useQuery<Name extends keyof Results>(
  name: Name,
  input: object | undefined,
  version = 0,
): Query<Results[Name]> {
  const [state, setState] = useState<{ data?: Results[Name]; error?: Failure }>({});
  const [tries, setTries] = useState(0);
  const key = JSON.stringify(input);
  // A refresh waits for the call in progress, or steady changes would keep a slow one from ever ending.
  const refresh = useRef<() => void>(undefined);
  useEffect(() => {
    if (!input) return setState({});
    const stop = new AbortController();
    let [isBusy, isStale] = [false, false];
    async function load(): Promise<void> {
      isStale = isBusy;
      if (isBusy || !input) return;
      isBusy = true;
      const next = await call(name, input, stop.signal).then(
        (data) => ({ data }),
        (error: Failure) => ({ error }),
      );
      isBusy = false;
      if (stop.signal.aborted) return;
      setState(next);
      if (isStale) void load();
    }
    refresh.current = load;
    void load();
    return () => {
      stop.abort();
      refresh.current = undefined;
    };
  }, [name, key, tries]);
  const first = useRef(version);
  useEffect(() => void (version !== first.current && refresh.current?.()), [version]);
  return { ...state, retry: () => setTries(tries + 1) };
}

export function useDebounced<T>(value: T, delayMs: number): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
