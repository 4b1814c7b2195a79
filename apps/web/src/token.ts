// The token is in local storage, so that all tabs sign in and out together.

import { useEffect } from 'preact/hooks';
import { useRedraw } from './redraw.js';

const KEY = 'confer.token';

const changes = new EventTarget();
let wasRefused = false;

export const token = {
  get: (): string => localStorage.getItem(KEY) ?? '',
  /** Whether the last one that this tab tried was refused. */
  wasRefused: (): boolean => wasRefused,

  set(value: string): void {
    wasRefused = false;
    localStorage.setItem(KEY, value);
    changes.dispatchEvent(new Event('change'));
  },

  /** Another token may have been set since the refused one was sent, and that stays. */
  refuse(refused: string): void {
    if (refused === token.get()) localStorage.removeItem(KEY);
    wasRefused = refused !== '' && token.get() === '';
    changes.dispatchEvent(new Event('change'));
  },
};

export function useToken(): string {
  const redraw = useRedraw();
  useEffect(() => {
    const stop = new AbortController();
    changes.addEventListener('change', redraw, stop);
    addEventListener('storage', redraw, stop);
    return () => stop.abort();
  }, []);
  return token.get();
}
