import { valueAt } from '@confer/host/pure';
import type { Ack, Profile } from '@confer/protocol';

export const beckn: Profile = {
  name: 'beckn',
  parties: [
    { name: 'BAP', segment: 'buyer', id: 'context.bap_id', uri: 'context.bap_uri' },
    { name: 'BPP', segment: 'seller', id: 'context.bpp_id', uri: 'context.bpp_uri' },
  ],
  reply_prefix: 'on_',
  envelope: {
    action: 'context.action',
    transaction_id: 'context.transaction_id',
    message_id: 'context.message_id',
    timestamp: 'context.timestamp',
    domain: 'context.domain',
    ttl: 'context.ttl',
  },
  ack: { status: 'message.ack.status', accepted: 'ACK', refused: 'NACK', code: 'error.code', message: 'error.message' },
  signing: 'beckn',
};

/** Makes a function that tells what a synchronous answer says. Its body alone decides. */
export function ackOf({ ack }: Profile): (response: unknown) => Ack {
  const path = ack.status.split('.');
  return (response) => {
    let status = response;
    for (const name of path) status = (status as Record<string, unknown> | null | undefined)?.[name];
    if (status === ack.accepted) return 'ACK';
    return status === ack.refused ? 'NACK' : 'UNPARSEABLE';
  };
}

/** The cause that a refusal gives, where it gives one. */
export function refusalOf({ ack }: Profile, response: unknown): string {
  const parts = [ack.code, ack.message].map((path) => valueAt(response, path.split('.')));
  return parts.filter((part) => typeof part === 'string' || typeof part === 'number').join(': ');
}
