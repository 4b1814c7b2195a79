// The adapter contract as schemas. A third party's values are checked on their way out of its thread.
import * as z from 'zod';

export { FUNCTION_MARK, outlineSchema } from '@confer/adapter-kit/internal/outline';

const text = z.string().optional();
const texts = z.array(z.string());
const variables = z.record(z.string(), z.string()).optional();
const source = z.looseObject({ id: z.string().min(1), fingerprint: z.string(), path: z.string() });
const command = z.object({ args: texts, env: variables });

/** What each method must give. */
const results: Record<string, z.ZodType> = {
  'read.roots': texts,
  'read.list': z.object({ sources: z.array(source), problems: texts }),
  'read.stamp': text,
  'read.recheck': source.optional(),
  'read.textFiles': texts,
  'answer.command': command.extend({ files: variables }),
  'answer.parse': z.string(),
  'run.command': command.extend({ nativeId: text }),
  'run.observe': z
    .object({
      nativeId: text,
      reply: text,
      more: text,
      error: z.string().nullish(),
      denied: text,
      isToolDenied: z.boolean().optional(),
    })
    .optional(),
  'run.refusalIn': z.object({ denied: z.string(), remedy: text }).optional(),
  'integrate.resumeCommand': texts,
  'integrate.startCommand': z.object({ argv: texts.min(1), needsPaste: z.boolean().optional() }),
  'integrate.allowRules': z.object({
    file: z.string(),
    lists: z.array(z.object({ path: texts.min(1), rules: texts })),
  }),
  'integrate.skillsFolder': z.string(),
  'integrate.mcpConfig': z.object({
    file: z.string(),
    format: z.enum(['json', 'toml']),
    section: z.string(),
    entry: z.record(z.string(), z.unknown()),
  }),
};

/** Protocol's schemas are slow to load, and a command that finds nothing changed needs none of them. */
export async function resultSchemaOf(method: string): Promise<z.ZodType> {
  return results[method] ?? (await import('./read-contract.js')).readResults[method] ?? z.never();
}
