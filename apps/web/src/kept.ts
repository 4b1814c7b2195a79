// Where the reader is, and what they have unfolded. It outlives the elements, and a reload, but not the tab.

import QuickLRU from 'quick-lru';
import { useRedraw } from './redraw.js';

const KEY = 'confer.kept';

const values = new QuickLRU<string, unknown>({ maxSize: 2000 });
for (const [key, value] of JSON.parse(sessionStorage.getItem(KEY) ?? '[]')) values.set(key, value);

function save(): void {
  sessionStorage.setItem(KEY, JSON.stringify([...values.entriesAscending()]));
}
addEventListener('pagehide', save);
// A phone may discard a hidden tab with no further event.
document.addEventListener('visibilitychange', save);

export const kept = {
  get: <T>(key: string): T | undefined => values.get(key) as T | undefined,
  set: (key: string, value: unknown): void => void values.set(key, value),
  clear: (): void => values.clear(),
};

/** `useState`, for a value that is kept. */
export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const redraw = useRedraw();
  function set(value: T): void {
    kept.set(key, value);
    redraw();
  }
  return [kept.get<T>(key) ?? initial, set];
}
