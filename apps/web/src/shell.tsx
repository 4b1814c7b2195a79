import type { Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Flows } from './flows/flows.js';
import { kept } from './kept.js';
import { type Connection, useLiveConnection } from './live.js';
import { lastAddressIn, link, type Route } from './route.js';
import { Sessions } from './sessions/sessions.js';
import { switchTheme } from './theme.js';
import { token } from './token.js';
import { UsageView } from './usage/usage.js';
import { capitalized } from './wording.js';
import { Workflows } from './workflows/workflows.js';

const CONNECTIONS: Record<Connection, string> = { connecting: 'Connecting…', live: 'Live', lost: 'Offline' };

export function Shell({ route, viewer }: { route: Route; viewer: Viewer }): VNode {
  const connection = useLiveConnection();
  const views = ['sessions', ...(viewer.access === 'operator' ? ['workflows'] : []), 'flows', 'usage'];
  const view = views.find((name) => name === route.path[0]) ?? 'sessions';
  useEffect(() => {
    addEventListener('keydown', goToSearch);
    return () => removeEventListener('keydown', goToSearch);
  }, []);
  return (
    <>
      <header class="top">
        <a class="brand" href="#/sessions">
          <img src="icon.svg" alt="" width="22" height="22" />
          Confer
        </a>
        <nav class="tabs" aria-label="Views">
          {views.map((name) => (
            <a
              key={name}
              href={name === view ? link([name]) : lastAddressIn(name)}
              aria-current={name === view ? 'page' : undefined}
            >
              {capitalized(name)}
            </a>
          ))}
        </nav>
        <div class="status">
          <span class="live" data-on={String(connection === 'live')} role="status">
            <span class="wide">{CONNECTIONS[connection]}</span>
          </span>
          <button type="button" onClick={switchTheme} aria-label="Switch between light and dark">
            ◐
          </button>
          <button type="button" class="sign-out" onClick={signOut} title={`Signed in as ${viewer.user}`}>
            <span class="wide">Sign out {viewer.access !== 'operator' && viewer.user}</span>
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d="M6 2H2v12h4M6 8h8m-3-3 3 3-3 3" />
            </svg>
          </button>
        </div>
      </header>
      {connection === 'lost' && (
        <p class="offline" role="alert">
          No connection to the server, so this may be out of date. Trying again…
        </p>
      )}
      {view === 'sessions' && <Sessions route={route} viewer={viewer} />}
      {view === 'workflows' && <Workflows route={route} />}
      {view === 'flows' && <Flows route={route} />}
      {view === 'usage' && <UsageView route={route} />}
    </>
  );
}

function goToSearch(event: KeyboardEvent): void {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (event.key !== '/' || isTyping) return;
  event.preventDefault();
  const findField = (): HTMLInputElement | null => document.querySelector('[type=search]');
  if (findField()?.checkVisibility()) {
    findField()?.focus();
    return;
  }
  location.hash = link(['sessions']);
  requestAnimationFrame(() => findField()?.focus());
}

function signOut(): void {
  token.set('');
  kept.clear();
  location.replace('#/sessions');
}
