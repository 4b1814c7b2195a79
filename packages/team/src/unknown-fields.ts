// A server that is older than its client refuses a field that it does not know with the same code as a wrong value.
// Every release lists its fields in its OpenAPI document, which tells the two apart.
import { isObject, valueAt } from '@confer/host';

/** The fields of an input that the server's document does not have. None where the document says nothing. */
export function unknownFields(document: unknown, operation: string, input: object): string[] {
  const body = valueAt(document, ['paths', `/v1/${operation}`, 'post', 'requestBody']);
  const schema = valueAt(body, ['content', 'application/json', 'schema']);
  const reference = valueAt(schema, ['$ref']);
  const named = typeof reference === 'string' ? valueAt(document, reference.split('/').slice(1)) : schema;
  const known = valueAt(named, ['properties']);
  if (!isObject(known)) return [];
  return Object.entries(input).flatMap(([field, value]) => (value === undefined || field in known ? [] : field));
}
