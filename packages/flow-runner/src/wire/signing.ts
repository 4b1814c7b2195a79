// Beckn's request signing: Ed25519 over the times and a BLAKE2b-512 digest of the body's exact bytes.
import { createHash, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import type { Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { textAt } from '../payload/paths.js';

const SIGNED_HEADERS = '(created) (expires) digest';
const DEFAULT_TTL_SECONDS = 30;
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const SPKI_PREFIX = Buffer.from('302a300506032b6570032100', 'hex');

export interface Challenge {
  message: string;
  headers: Record<string, string>;
}

export function signatureHeaders(context: FlowContext, profile: Profile, body: string): Record<string, string> {
  const [subscriber, keyId, secret] = context.config.flows.signingKey?.split('|') ?? [];
  if (!profile.signing || !secret) return {};
  const created = Math.floor(context.now().getTime() / 1000);
  const expires = created + (secondsIn(textAt(JSON.parse(body), profile.envelope.ttl)) || DEFAULT_TTL_SECONDS);
  const seed = Buffer.from(secret, 'base64').subarray(0, 32);
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, seed]), format: 'der', type: 'pkcs8' });
  const signature = sign(null, signingString(created, expires, body), key).toString('base64');
  const fields = {
    keyId: `${subscriber}|${keyId}|ed25519`,
    algorithm: 'ed25519',
    created,
    expires,
    headers: SIGNED_HEADERS,
    signature,
  };
  return {
    authorization: `Signature ${Object.entries(fields)
      .map(([name, value]) => `${name}="${value}"`)
      .join(',')}`,
  };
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
  if (gatewayFault)
    return { message: `the gateway's signature ${gatewayFault}`, headers: { 'proxy-authenticate': challenge } };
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
  const pairs = [...header.matchAll(/(\w{1,20})=(?:"([^"]*)"|(\d+))/g)].map(([, name, quoted, bare]) => [
    name,
    quoted ?? bare,
  ]);
  const {
    keyId = '',
    algorithm,
    created = '',
    expires = '',
    signature = '',
  }: Record<string, string> = Object.fromEntries(pairs);
  const [subscriber, uniqueId, keyAlgorithm] = keyId.split('|');
  if (algorithm !== 'ed25519' || keyAlgorithm !== algorithm) return 'must name ed25519, in keyId and in algorithm';
  if (!/^\d+$/.test(created) || !/^\d+$/.test(expires)) return 'must have created and expires as Unix times';
  const now = Math.floor(context.now().getTime() / 1000);
  if (Number(created) > now) return 'was created in the future';
  if (Number(expires) < now) return 'has expired';
  if (senders.some((sender) => sender !== undefined && sender !== subscriber)) return "is not the sender's own";
  const trusted = context.config.flows.trustedKeys.find((entry) => entry.startsWith(`${subscriber}|${uniqueId}|`));
  if (!trusted) return 'is by a key that is not in flows.trustedKeys';
  const raw = Buffer.from(trusted.split('|')[2] ?? '', 'base64');
  const key = createPublicKey({ key: Buffer.concat([SPKI_PREFIX, raw]), format: 'der', type: 'spki' });
  return verify(null, signingString(created, expires, body), key, Buffer.from(signature, 'base64'))
    ? undefined
    : 'does not match the body';
}

function signingString(created: number | string, expires: number | string, body: string | Buffer): Buffer {
  const digest = createHash('blake2b512').update(body).digest('base64');
  return Buffer.from(`(created): ${created}\n(expires): ${expires}\ndigest: BLAKE-512=${digest}`);
}

/** Of an ISO 8601 duration, with 30 days to a month. */
function secondsIn(duration = ''): number {
  const parts =
    /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)(?:\.\d+)?S)?)?$/.exec(duration) ??
    [];
  const units = [365 * 86_400, 30 * 86_400, 7 * 86_400, 86_400, 3600, 60, 1];
  return units.reduce((sum, unit, at) => sum + unit * Number(parts[at + 1] ?? 0), 0);
}
