import { ConferError, type ErrorCode } from '@confer/protocol';
import type * as z from 'zod';
import { shorten } from './text.js';

const MAX_FAULTS_NAMED = 5;
const MAX_FAULT_LENGTH = 500;
/** zod spends about a kilobyte on each fault, so a value with more parts than this is checked only up to its first. */
const MAX_PARTS_CHECKED_WHOLE = 1000;

/** Parses `value`, or throws an error that names the first few fields at fault. */
export function validate<T>(
  schema: z.ZodType<T>,
  value: unknown,
  { code = 'validation_error', subject, hint }: { code?: ErrorCode; subject?: string; hint?: string } = {},
): T {
  const options: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: isLarge(value) };
  const result = schema.safeParse(value, options);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, MAX_FAULTS_NAMED)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .map((fault) => shorten(fault, MAX_FAULT_LENGTH));
  throw new ConferError(code, [subject, faults.join('; ')].filter(Boolean).join(': '), { hint });
}

function isLarge(value: unknown): boolean {
  const parts = [value];
  for (const part of parts) {
    if (typeof part !== 'object' || part === null) continue;
    const inner: unknown[] = Array.isArray(part) ? part : Object.values(part);
    if (parts.length + inner.length > MAX_PARTS_CHECKED_WHOLE) return true;
    parts.push(...inner);
  }
  return false;
}
