// The address says what is shown: a view, what is chosen in it, and as parameters how its list is filtered.
import type { Session } from '@confer/protocol';
import { useLayoutEffect, useState } from 'preact/hooks';
import { kept } from './kept.js';

/** These belong to one link. All other parameters go along as the reader moves within a view. */
const OWN_PARAMS = ['mark', 'near', 'unfold', 'call', 'attempt', 'from'];
const FIRST_VIEW = 'sessions';

type Params = Record<string, string | number | readonly string[] | undefined>;

export interface Route {
  path: string[];
  params: URLSearchParams;
  /** Names this entry of the browser's history. It is the same after Back or a reload. */
  entry: string;
  /** A token that came with the address. */
  offeredToken?: string;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(arrive);
  useLayoutEffect(() => {
    const update = (): void => setRoute(arrive());
    // A link to the present address has to lead to its place again, though the browser sees nothing to do.
    function followAgain({ target }: MouseEvent): void {
      if (!(target instanceof Element) || target.closest('a')?.href !== location.href) return;
      history.replaceState(null, '');
      update();
    }
    const stop = new AbortController();
    addEventListener('popstate', update, stop);
    addEventListener('click', followAgain, stop);
    return () => stop.abort();
  }, []);
  return route;
}

export function link(path: readonly (string | number)[], params: Params = {}): string {
  const here = readAddress();
  const carried = here.path[0] === path[0] ? here.params : new URLSearchParams();
  for (const name of OWN_PARAMS) carried.delete(name);
  return addressOf(path, carried, params);
}

/** Where the reader last was in a view. */
export function lastAddressIn(view: string): string {
  return kept.get<string>(`address ${view}`) ?? link([view]);
}

/** Changes the address in place, so that Back does not go through each letter of a query. */
export function setParams(changed: Params): void {
  const { path, params } = readAddress();
  history.replaceState(history.state, '', addressOf(path, params, changed));
  dispatchEvent(new PopStateEvent('popstate'));
}

export function numberIn(params: URLSearchParams, name: string): number | undefined {
  const text = params.get(name) ?? '';
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** With the whole id, so that a saved link still works when later sessions share its start. */
export function referenceOf({ ref, sessionId, kind }: Pick<Session, 'ref' | 'sessionId' | 'kind'>): string {
  const place = sessionId.includes('@') ? '' : (/@.*/.exec(ref)?.[0] ?? '');
  return `${ref.startsWith(`${kind}:`) ? `${kind}:` : ''}${sessionId}${place}`;
}

/** Reads the address, takes a token out of it, and names the history's entry if that is new. */
function arrive(): Route {
  const [, offeredToken, rest] = /^#token=([^/]+)(.*)$/.exec(location.hash) ?? [];
  const entry: string = history.state?.entry ?? Math.random().toString(36).slice(2);
  history.replaceState({ entry }, '', offeredToken ? `#${rest || `/${FIRST_VIEW}`}` : null);
  const { path, params } = readAddress();
  kept.set(`address ${path[0]}`, addressOf(path, params, {}));
  return { path, params, entry, offeredToken };
}

function readAddress(): Pick<Route, 'path' | 'params'> {
  const [, typed = '', query] = /^#?([^?]*)(.*)$/.exec(location.hash) ?? [];
  const path = typed.split('/').filter(Boolean).map(decoded);
  return { path: path.length > 0 ? path : [FIRST_VIEW], params: new URLSearchParams(query) };
}

/** An empty value, or 0 for an offset, is the default and is left out. */
function addressOf(path: readonly (string | number)[], given: URLSearchParams, changed: Params): string {
  const params = new URLSearchParams(given);
  for (const [name, value] of Object.entries(changed)) {
    params.delete(name);
    for (const each of [value ?? []].flat()) if (each !== '') params.append(name, String(each));
  }
  if (params.get('offset') === '0') params.delete('offset');
  const parts = path.map((part) => encodeURIComponent(String(part).toWellFormed()));
  return `#/${parts.join('/')}${params.size > 0 ? `?${params}` : ''}`;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
