import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { call, type Failure } from './api.js';
import { Notice } from './parts.js';
import { token } from './token.js';

const RETRY_MS = 2000;

interface Offer {
  /** The server has not yet said whether it takes the token. */
  isPending: boolean;
  error?: Failure;
  make(secret: string): void;
  retry(): void;
}

/** A token from a link or the form is stored only once the server has taken it, so an old link does no harm. */
export function useOffer(fromLink: string | undefined): Offer {
  const [offer, setOffer] = useState<{ secret?: string; error?: Failure }>({ secret: fromLink });
  const { secret, error } = offer;
  useLayoutEffect(() => {
    if (fromLink && fromLink !== secret) setOffer({ secret: fromLink });
  }, [fromLink]);

  useEffect(() => {
    if (!secret) return;
    const stop = new AbortController();
    async function check(secret: string): Promise<void> {
      try {
        await call('viewer', {}, { secret, signal: stop.signal });
        token.set(secret);
        setOffer({});
      } catch (thrown) {
        const error = thrown as Failure;
        if (!stop.signal.aborted) setOffer(error.code === 'unauthorized' ? {} : { secret, error });
      }
    }
    const timer = setTimeout(() => check(secret), error ? RETRY_MS : 0);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [offer]);

  return {
    isPending: Boolean(secret),
    error,
    make: (typed) => setOffer({ secret: typed }),
    retry: () => setOffer({ secret }),
  };
}

export function SignIn({ onToken }: { onToken(secret: string): void }): VNode {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onToken(field.current?.value.trim() ?? '');
  }
  return (
    <Notice title="Sign in to Confer">
      <p>
        Paste your token. <code>confer serve</code> prints a new one each time it starts, and{' '}
        <code>confer token create</code> makes more.
      </p>
      <form onSubmit={submit}>
        <input
          ref={field}
          type="password"
          aria-label="Token"
          placeholder="confer_…"
          autocomplete="current-password"
          required
        />
        <button type="submit">Sign in</button>
      </form>
      {token.wasRefused() && <p role="alert">That token is unknown or revoked.</p>}
    </Notice>
  );
}
