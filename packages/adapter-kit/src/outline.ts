// An adapter's shape as a schema, for the loader and the conformance suite alike. It describes the adapter as JSON, in
// which each function has become a mark, since that is how an adapter leaves its thread.
import * as z from 'zod';

export const FUNCTION_MARK = '[function]';

const method = z.literal(FUNCTION_MARK, { error: 'must be a function' });
const text = z.string().optional();
const texts = z.array(z.string());
const command = z.object({ args: texts, env: z.record(z.string(), z.string()).optional() });

export const outlineSchema = z.object({
  kind: z.string().regex(/^[a-z][a-z\d-]{0,39}$/, 'must be lower-case letters, digits and dashes'),
  programs: texts.optional(),
  read: z
    .object({
      version: z.int(),
      roots: method,
      list: method,
      stamp: method.optional(),
      recheck: method.optional(),
      describe: method,
      events: method,
      textFiles: method.optional(),
    })
    .optional(),
  answer: z
    .object({
      probes: z.record(z.string(), command).optional(),
      sigils: text,
      command: method,
      parse: method.optional(),
    })
    .optional(),
  run: z.object({ caveat: text, command: method, observe: method, refusalIn: method.optional() }).optional(),
  integrate: z
    .object({
      sessionVariable: text,
      markerVariables: texts,
      borrowedVariables: texts.optional(),
      sandboxVariable: text,
      resumeCommand: method,
      startCommand: method.optional(),
      skillsFolder: method.optional(),
      mcpConfig: method.optional(),
      allowRules: method.optional(),
    })
    .optional(),
});
