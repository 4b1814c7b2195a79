import { render, type VNode } from 'preact';
import { Waiting } from './parts.js';
import { useQuery } from './query.js';
import { type Route, useRoute } from './route.js';
import { Shell } from './shell.js';
import { SignIn, useOffer } from './sign-in.js';
import { restoreTheme } from './theme.js';
import { useToken } from './token.js';

function App(): VNode {
  const route = useRoute();
  const token = useToken();
  const offer = useOffer(route.offeredToken);
  if (offer.isPending) return <Waiting query={offer} />;
  // With the key, nothing that one token has loaded is left for the next.
  return token ? <SignedIn key={token} route={route} /> : <SignIn onToken={offer.make} />;
}

function SignedIn({ route }: { route: Route }): VNode {
  const viewer = useQuery('viewer', {});
  return viewer.data ? <Shell route={route} viewer={viewer.data} /> : <Waiting query={viewer} />;
}

restoreTheme();
render(<App />, document.body);
