import type { Session } from '@confer/protocol';
import { useEffect, useState } from 'preact/hooks';
import { token } from './api.js';

export interface Route {
  path: string[];
  /** The words to highlight. */
  marks: string[];
}

export function useRoute(): Route {
  const [route, setRoute] = useState(readRoute);
  useEffect(() => {
    const update = (): void => setRoute(readRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}

export function link(path: readonly (string | number)[], marks: readonly string[] = []): string {
  const query = String(new URLSearchParams(marks.map((mark) => ['mark', mark])));
  return `#/${path.map((part) => encodeURIComponent(String(part).toWellFormed())).join('/')}${query && `?${query}`}`;
}

/** With the whole id, so that a saved link still works when later sessions share its start. */
export function referenceOf({ ref, sessionId, kind }: Pick<Session, 'ref' | 'sessionId' | 'kind'>): string {
  const place = sessionId.includes('@') ? '' : (/@.*/.exec(ref)?.[0] ?? '');
  return `${ref.startsWith(`${kind}:`) ? `${kind}:` : ''}${sessionId}${place}`;
}

function readRoute(): Route {
  const [, given, rest = ''] = /^#token=([^/]+)(.*)$/.exec(location.hash) ?? [];
  if (given) {
    token.set(given);
    history.replaceState(null, '', `#${rest || '/sessions'}`);
  }
  const [path = '', query] = location.hash.slice(1).split('?');
  return { path: path.split('/').filter(Boolean).map(decoded), marks: new URLSearchParams(query).getAll('mark') };
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
