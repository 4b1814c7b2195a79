import { isObject } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Visitor } from '@confer/sessions';
import { type OperationName, operations } from './operations.js';

/** Who calls from another machine: the holder of the start-up token, or of a created one. */
export type RemoteCaller = 'operator' | Visitor;

/** Fields that mean something only on the serving machine. */
export const LOCAL_FIELDS = ['here', 'as', 'mask'];

const MAX_ROWS = 1000;
const MAX_TOKENS = 4_000_000;

export function mayCall(caller: RemoteCaller, name: OperationName): boolean {
  const { needs } = operations[name];
  if (!needs) return false;
  if (caller === 'operator') return true;
  return needs === 'read' || needs === caller.access;
}

export function assertMayCall(caller: RemoteCaller, name: OperationName): void {
  if (mayCall(caller, name)) return;
  const { needs } = operations[name];
  if (!needs) throw new ConferError('forbidden', `${name} runs only on the caller's own machine`);
  throw new ConferError(
    'forbidden',
    `${name} needs ${needs === 'write' ? 'a token that writes' : 'the start-up token'}`,
  );
}

/** The input as the operation is to get it. Throws for what a remote caller may not ask. */
export function remoteInput(caller: RemoteCaller, name: OperationName, input: unknown): unknown {
  assertMayCall(caller, name);
  if (!isObject(input)) return input;
  const local = LOCAL_FIELDS.find((field) => input[field] !== undefined);
  if (local)
    throw new ConferError('validation_error', `${local} cannot be set from another machine`, {
      hint: local === 'here' ? 'give repository or project' : undefined,
    });
  if (name === 'describeSelf' && input.session === undefined)
    throw new ConferError('validation_error', 'name the session');
  const { page } = operations[name];
  const paged: Record<string, unknown> = { ...page, ...input };
  if (page && typeof paged.limit === 'number') paged.limit = Math.min(paged.limit, MAX_ROWS);
  if (typeof paged.maxTokens === 'number') paged.maxTokens = Math.min(paged.maxTokens, MAX_TOKENS);
  return paged;
}
