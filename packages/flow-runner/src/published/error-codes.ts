// ONDC's error codes for a NACK (ONDC-RFC-001). They depend on who refuses, and logistics has its own.
import type { FlowSession } from '@confer/protocol';

type Cause = 'invalid' | 'signature' | 'stale' | 'sequence' | 'late' | 'internal';
type Codes = { invalid: string } & Partial<Record<Cause, string>>;

const BUYER: Codes = {
  invalid: '20006',
  signature: '20001',
  stale: '20002',
  sequence: '20008',
  late: '20009',
  internal: '23001',
};
const SELLER: Codes = { invalid: '30000', signature: '30016', stale: '30022', internal: '31001' };
const LOGISTICS_BUYER: Codes = { ...BUYER, internal: '63001' };
const LOGISTICS_SELLER: Codes = { invalid: '60006', signature: '60005', stale: '65003', internal: '66001' };
const LOGISTICS_DOMAIN = /^(ONDC:LOG|nic2004:60232)/i;

/** By Confer's own code for a refusal, or for the finding behind it. */
const KINDS = new Map<string, [Cause, type: string]>([
  ['SCHEMA_VIOLATION', ['invalid', 'JSON-SCHEMA-ERROR']],
  ['MESSAGE_MISSING', ['invalid', 'JSON-SCHEMA-ERROR']],
  ['SCRIPT_REFUSED', ['invalid', 'DOMAIN-ERROR']],
  ['ERROR_REPLY', ['invalid', 'DOMAIN-ERROR']],
  ['INVALID_SIGNATURE', ['signature', 'CORE-ERROR']],
  ['TIMESTAMP_SKEWED', ['stale', 'CONTEXT-ERROR']],
  ['TIMESTAMP_OUT_OF_ORDER', ['stale', 'CONTEXT-ERROR']],
  ['TRANSACTION_ABANDONED', ['stale', 'CONTEXT-ERROR']],
  ['SESSION_EXPIRED', ['late', 'CORE-ERROR']],
  ['TTL_EXPIRED', ['late', 'CONTEXT-ERROR']],
  ['OUT_OF_SEQUENCE', ['sequence', 'CORE-ERROR']],
  ['NO_EXPECTATION', ['sequence', 'CORE-ERROR']],
  ['INTERNAL_ERROR', ['internal', 'CORE-ERROR']],
  ['RECEIVER_BUSY', ['internal', 'CORE-ERROR']],
]);

/** `own` is the code that a flow's validator gave. It is used if it is one of ONDC's, and not an HTTP status. */
export function ondcError(
  { mock_role: role, build }: FlowSession,
  code: string,
  own = '',
): { type: string; code: string } {
  const [cause, type] = KINDS.get(code) ?? ['invalid', 'CONTEXT-ERROR'];
  const [buyer, seller] = LOGISTICS_DOMAIN.test(build.domain) ? [LOGISTICS_BUYER, LOGISTICS_SELLER] : [BUYER, SELLER];
  const codes = role === 'BAP' ? buyer : seller;
  return { type, code: /^\d{5}$/.test(own) ? own : (codes[cause] ?? codes.invalid) };
}
