import * as z from 'zod';

/** Compiling halves the time of a parse, and costs about as much as it saves on this many. */
const USES_BEFORE_COMPILING = 5000;

const inUse = new WeakMap<z.ZodType, { uses: number; schema: z.ZodType }>();

/** The schema itself or, once it has been asked for often, a compiled one that gives the same results. */
export function quickest<T>(schema: z.ZodType<T>): z.ZodType<T> {
  const entry = inUse.get(schema) ?? { uses: 0, schema };
  if (entry.uses === 0) inUse.set(schema, entry);
  if (++entry.uses === USES_BEFORE_COMPILING) entry.schema = z.compile(schema);
  return entry.schema as z.ZodType<T>;
}
