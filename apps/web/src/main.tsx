import type { Viewer } from '@confer/protocol';
import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { token } from './api.js';
import { Flows } from './flows/flows.js';
import { useLiveConnection } from './live.js';
import { Notice, Waiting } from './parts.js';
import { useQuery } from './query.js';
import { link, type Route, useRoute } from './route.js';
import { Sessions } from './sessions/sessions.js';
import { UsageView } from './usage/usage.js';
import { Workflows } from './workflows.js';

const THEME_KEY = 'confer.theme';

function App(): VNode {
  const route = useRoute();
  const [, setSignIns] = useState(0);
  return <SignedIn key={token.get()} route={route} onSignIn={() => setSignIns((count) => count + 1)} />;
}

/** Made anew for each token. One can also come with a new address, as after a restart of the server. */
function SignedIn({ route, onSignIn }: { route: Route; onSignIn(): void }): VNode {
  const viewer = useQuery('viewer', {});
  if (viewer.data) return <Shell route={route} viewer={viewer.data} />;
  if (viewer.error?.code !== 'unauthorized') return <Waiting query={viewer} />;

  function signIn(event: SubmitEvent): void {
    event.preventDefault();
    token.set(String(new FormData(event.target as HTMLFormElement).get('token')).trim());
    onSignIn();
  }
  return (
    <Notice title="Sign in to Confer">
      <p>
        Paste your token. <code>confer serve</code> prints one when it starts, and <code>confer token create</code>{' '}
        makes more.
      </p>
      <form onSubmit={signIn}>
        <input
          name="token"
          type="password"
          aria-label="Token"
          placeholder="confer_…"
          autocomplete="current-password"
          required
        />
        <button type="submit">Sign in</button>
      </form>
      {token.get() && <p role="alert">That token is unknown or revoked.</p>}
    </Notice>
  );
}

function Shell({ route, viewer }: { route: Route; viewer: Viewer }): VNode {
  const isLive = useLiveConnection();
  const tabs = ['Sessions', ...(viewer.access === 'operator' ? ['Workflows'] : []), 'Flows', 'Usage'];
  const tab = tabs.find((name) => name.toLowerCase() === route.path[0]) ?? 'Sessions';
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      if (!document.querySelector('[type=search]')?.checkVisibility()) location.hash = link(['sessions']);
      setTimeout(() => document.querySelector<HTMLInputElement>('[type=search]')?.focus(), 20);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <header class="top">
        <a class="brand" href={link(['sessions'])}>
          <img src="icon.svg" alt="Confer" width="22" height="22" />
          <span aria-hidden="true">Confer</span>
        </a>
        <nav class="tabs" aria-label="Views">
          {tabs.map((name) => (
            <a key={name} href={link([name.toLowerCase()])} aria-current={name === tab ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <div class="status">
          <span class="live" data-on={String(isLive)} role="status">
            <span class="wide">{isLive ? 'Live' : 'Connecting…'}</span>
          </span>
          {viewer.access !== 'operator' && (
            <button type="button" class="wide" onClick={signOut}>
              Sign out {viewer.user}
            </button>
          )}
          <button type="button" onClick={switchTheme} aria-label="Switch between light and dark">
            ◐
          </button>
        </div>
      </header>
      {tab === 'Sessions' && <Sessions route={route} viewer={viewer} />}
      {tab === 'Workflows' && <Workflows route={route} />}
      {tab === 'Usage' && <UsageView />}
      {tab === 'Flows' && <Flows route={route} />}
    </>
  );
}

function signOut(): void {
  token.set('');
  location.reload();
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  localStorage.setItem(THEME_KEY, dataset.theme);
}

document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) ?? '';
render(<App />, document.body);
