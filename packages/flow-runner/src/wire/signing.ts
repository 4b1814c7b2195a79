// Beckn's request signing: Ed25519 over the times and a BLAKE2b-512 digest of the body's exact bytes.
import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import type { Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { textAt } from '../payload/paths.js';
import { describeSpan, secondsIn } from './durations.js';

const SIGNED_HEADERS = '(created) (expires) digest';
const DEFAULT_TTL_SECONDS = 30;
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export interface Challenge {
  message: string;
  headers: Record<string, string>;
}

export function signatureHeaders(context: FlowContext, profile: Profile, body: string): Record<string, string> {
  const { signingKey } = context.config.flows;
  if (!profile.signing || !signingKey) return {};
  const { subscriber, uniqueId, last: secret } = partsOf(signingKey);
  const created = Math.floor(context.now().getTime() / 1000);
  const expires = created + Math.ceil(secondsIn(textAt(JSON.parse(body), profile.envelope.ttl)) || DEFAULT_TTL_SECONDS);
  const seed = Buffer.from(secret, 'base64').subarray(0, 32);
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  const signature = sign(null, signingString(created, expires, body), key).toString('base64');
  const fields = {
    keyId: [subscriber, uniqueId, 'ed25519'].filter(Boolean).join('|'),
    algorithm: 'ed25519',
    created,
    expires,
    headers: SIGNED_HEADERS,
    signature,
  };
  const pairs = Object.entries(fields).map(([name, value]) => `${name}="${value}"`);
  return { authorization: `Signature ${pairs.join(',')}` };
}

/** Undefined when the call is signed by all whom it must be: `senders` are the ids that it claims or is known to have. */
export function challengeFor(
  context: FlowContext,
  profile: Profile,
  { headers, body }: { headers: Headers; body: Buffer },
  senders: readonly (string | undefined)[],
): Challenge | undefined {
  const { trustedKeys, signingKey } = context.config.flows;
  if (!profile.signing || trustedKeys.length === 0) return undefined;
  const challenge = `Signature realm="${signingKey?.split('|')[0] ?? 'confer'}",headers="${SIGNED_HEADERS}"`;
  const gateway = headers.get('x-gateway-authorization');
  const gatewayFault = gateway === null ? undefined : faultIn(context, gateway, body, []);
  if (gatewayFault) {
    return { message: `the gateway's signature ${gatewayFault}`, headers: { 'proxy-authenticate': challenge } };
  }
  const fault = faultIn(context, headers.get('authorization'), body, senders);
  return fault ? { message: `the signature ${fault}`, headers: { 'www-authenticate': challenge } } : undefined;
}

function faultIn(
  context: FlowContext,
  header: string | null,
  body: Buffer,
  senders: readonly (string | undefined)[],
): string | undefined {
  if (!header || !/^Signature\s/i.test(header)) return 'is missing';
  const { keyId = '', algorithm, created = '', expires = '', signature = '' } = fieldsOf(header);
  const { subscriber, uniqueId, last: keyAlgorithm } = partsOf(keyId);
  if (algorithm !== 'ed25519' || keyAlgorithm !== algorithm) return 'must name ed25519, in keyId and in algorithm';
  if (!/^\d+$/.test(created) || !/^\d+$/.test(expires)) return 'must have created and expires as Unix times';
  const now = Math.floor(context.now().getTime() / 1000);
  if (Number(created) > now) {
    return `was created ${describeSpan((Number(created) - now) * 1000)} in the future, by Confer's clock`;
  }
  if (Number(expires) < now) {
    return `has expired: that was ${describeSpan((now - Number(expires)) * 1000)} ago, by Confer's clock`;
  }
  if (senders.some((sender) => sender !== undefined && sender !== subscriber)) return "is not the sender's own";
  const trusted = context.config.flows.trustedKeys
    .map(partsOf)
    .filter((key) => key.subscriber === subscriber && (!uniqueId || !key.uniqueId || key.uniqueId === uniqueId));
  if (trusted.length === 0) return 'is by a key that is not in flows.trustedKeys';
  const signed = signingString(created, expires, body);
  const isGenuine = trusted.some(({ last: raw }) => {
    const key = createPublicKey({
      key: Buffer.concat([SPKI_PREFIX, Buffer.from(raw, 'base64')]),
      format: 'der',
      type: 'spki',
    });
    return verify(null, signed, key, Buffer.from(signature, 'base64'));
  });
  return isGenuine ? undefined : 'does not match the body';
}

function fieldsOf(header: string): Record<string, string | undefined> {
  const matches = [...header.matchAll(/(\w{1,20})=(?:"([^"]*)"|(\d+))/g)];
  return Object.fromEntries(matches.map(([, name, quoted, bare]) => [name, quoted ?? bare]));
}

/** Of a `keyId`, or a key in the settings. A subscriber with only one key may leave its id out. */
function partsOf(text: string): { subscriber: string; uniqueId?: string; last: string } {
  const [subscriber = '', ...rest] = text.split('|');
  return { subscriber, uniqueId: rest.slice(0, -1).join('|') || undefined, last: rest.at(-1) ?? '' };
}

function signingString(created: number | string, expires: number | string, body: string | Buffer): Buffer {
  const digest = createHash('blake2b512').update(body).digest('base64');
  return Buffer.from(`(created): ${created}\n(expires): ${expires}\ndigest: BLAKE-512=${digest}`);
}
