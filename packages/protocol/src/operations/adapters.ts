import * as z from 'zod';

const adapterSchema = z.object({
  /** Null for one that cannot be loaded. */
  kind: z.string().nullable(),
  /** The package or path in the settings. Null for a built-in one. */
  source: z.string().nullable(),
  capabilities: z.array(z.string()),
  problems: z.array(z.string()),
});
export type AdapterView = z.infer<typeof adapterSchema>;

export const adapterInputSchema = z.strictObject({
  adapter: z.string().trim().min(1).describe('A package, a path or a kind'),
});
export const adapterOutputSchema = z.object({ adapter: adapterSchema });
export const adapterListSchema = z.object({ adapters: z.array(adapterSchema) });

export const checkAdaptersInputSchema = adapterInputSchema.partial();
export const checkedAdaptersSchema = z.object({
  ok: z.boolean(),
  adapters: z.array(
    adapterSchema.extend({
      sessions: z.int(),
      messages: z.int(),
      sampled: z.int().optional().describe('How many of the sessions the whole conformance suite ran on'),
    }),
  ),
});
export type CheckedAdapters = z.infer<typeof checkedAdaptersSchema>;
