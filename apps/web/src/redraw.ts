import { useReducer } from 'preact/hooks';

/** Draws the component again, for state that lives outside of it. */
export function useRedraw(): () => void {
  const [, count] = useReducer((draws: number) => draws + 1, 0);
  return () => count(undefined);
}
