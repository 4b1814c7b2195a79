import * as z from 'zod';

export const createTokenInputSchema = z.strictObject({
  user: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[\w.@+-]{1,64}$/, 'may hold only letters, digits and -_.@+'),
  access: z.enum(['read', 'write']).optional(),
  projects: z.array(z.string().trim().min(1)).optional().describe('Directories or git remotes'),
});
export type CreateTokenInput = z.infer<typeof createTokenInputSchema>;
const tokenSchema = z.object({
  id: z.string(),
  user: z.string(),
  access: z.enum(['read', 'write']),
  /** Null for all. */
  projects: z.array(z.string()).nullable(),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});
export type TokenView = z.infer<typeof tokenSchema>;
export const createdTokenSchema = tokenSchema.extend({ token: z.string() });
export const tokenListSchema = z.object({ tokens: z.array(tokenSchema) });
export const revokeTokenInputSchema = z.strictObject({
  token: z.string().trim().min(1).describe('Its id, or the token itself'),
});
export const revokedTokenSchema = tokenSchema;

export const viewerSchema = z.object({
  user: z.string(),
  access: z.enum(['read', 'write', 'operator']),
  projects: z.array(z.string()).nullable().optional().describe('What the token is limited to; null for all'),
  agents: z.array(z.string()),
});
export type Viewer = z.infer<typeof viewerSchema>;
