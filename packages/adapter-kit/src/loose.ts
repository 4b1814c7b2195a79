// Other programs' data is checked loosely: a field of an unexpected shape costs only itself.
import { jsonOr } from '@confer/host';
import * as z from 'zod';

/** The value, or undefined when it is absent, null or of another shape. */
export function maybe<T>(schema: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> {
  return schema.optional().catch(undefined);
}

export const maybeText = maybe(z.string());
export const maybeNumber = maybe(z.number());
export const maybeFlag = maybe(z.boolean());

/** The items that have the expected shape; none when the value is no list. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return maybe(z.array(maybe(item))).transform((items = []) => items.filter((value) => value !== undefined));
}

/** Message content, which agents save either as a list of blocks or as one bare string. */
export function blocksOf<T>(block: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(
    (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content),
    listOf(block),
  );
}

/** JSON inside a text, as in a database's column. Undefined when it is damaged or of another shape. */
export function jsonText<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  const parse = (text: string): T | undefined => {
    const value = jsonOr(text, undefined);
    return value === undefined ? undefined : schema.safeParse(value).data;
  };
  return maybe(z.string().transform(parse));
}
