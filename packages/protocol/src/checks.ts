import type * as z from 'zod';

/**
 * The last check of a list's item. By itself, zod stops early only at an item of the wrong type,
 * and goes on after one that is too long or fails a pattern.
 */
export function stopAtFault(item: z.core.ParsePayload): void {
  if (item.issues.length > 0) item.aborted = true;
}
