import { isObject } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { REDACTED } from '@confer/protocol/internal';

/** A field's name can be what shows its value to be a secret, so the two are looked at together. */
export function redacted(value: unknown, name = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => redacted(item, name));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redacted(item, key)]));
  }
  if (typeof value !== 'string') return value;
  const pair = JSON.stringify({ [name]: maskSecrets(value) });
  return maskSecrets(pair) === pair ? maskSecrets(value) : REDACTED;
}
