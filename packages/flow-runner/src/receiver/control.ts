import type { ReceiverState } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { transact } from '../journal/transact.js';
import { closeReceiver, openReceiver } from './listeners.js';

export async function startReceiver(
  context: FlowContext,
  { session_id }: { session_id?: string },
): Promise<ReceiverState> {
  const opened = session_id ? await transact(context, session_id, (session) => session.opened) : undefined;
  const { baseUrl, listen } = await openReceiver(context, opened?.listen);
  const isLoopback = /^(127\.|localhost:|\[::1\])/.test(listen ?? new URL(baseUrl).host);
  const reach = isLoopback
    ? 'Only this machine can reach it. For another, set flows.listen or use a tunnel, and give session_create a receiver_public_url.'
    : 'Other machines can reach it. Give session_create the URL that they use, as receiver_public_url.';
  const isVerifying = context.config.flows.trustedKeys.length > 0;
  return {
    running: true,
    mode: listen ? ('standalone' as const) : ('mounted' as const),
    base_url: baseUrl,
    callback_url: opened?.view.callback_url,
    port: listen ? Number(listen.split(':').at(-1)) : undefined,
    reachability_note: `${reach} Signatures are ${isVerifying ? 'verified' : 'not verified, as flows.trustedKeys is empty'}.`,
  };
}

export async function stopReceiver(context: FlowContext): Promise<{ stopped: boolean; reason: string }> {
  if (context.receiverUrl) return { stopped: false, reason: 'It is a part of the server, and stops with that.' };
  const stopped = (await closeReceiver(context)) > 0;
  return { stopped, reason: stopped ? 'It starts again when a run next proceeds or waits.' : 'It was not running.' };
}
