import type * as z from 'zod';
import { ConferError, type ErrorCode } from './errors.js';

/** Parses `value`, or throws an error that names each field at fault. */
export function validate<T>(
  schema: z.ZodType<T>,
  value: unknown,
  { code = 'validation_error', subject, hint }: { code?: ErrorCode; subject?: string; hint?: string } = {},
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new ConferError(code, [subject, faults.join('; ')].filter(Boolean).join(': '), { hint });
}
