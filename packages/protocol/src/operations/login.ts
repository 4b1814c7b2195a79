import * as z from 'zod';
import { warningsSchema } from '../session.js';
import { viewerSchema } from './tokens.js';

const identitySchema = viewerSchema.pick({ user: true, access: true, projects: true }).required();

export const loginInputSchema = z.strictObject({
  url: z.string().max(2000).describe("The server's address"),
  token: z.string().trim().min(1).max(500),
});
export type LoginInput = z.infer<typeof loginInputSchema>;

export const loginOutputSchema = z.object({
  url: z.string(),
  ...identitySchema.shape,
  machine: z.string(),
  warnings: warningsSchema,
});
export type LoginOutput = z.infer<typeof loginOutputSchema>;

export const logoutOutputSchema = z.object({
  url: z.string().nullable().describe('Null if no login was saved'),
  warnings: warningsSchema,
});
export type LogoutOutput = z.infer<typeof logoutOutputSchema>;

/** A field is null where a problem kept it from being known. */
export const serverReportSchema = z.object({
  url: z.string().nullable(),
  from: z.enum(['login', 'CONFER_URL']),
  viewer: identitySchema.nullable(),
  machine: z.string().nullable(),
  shared: z.array(z.string()).describe('The directories that this machine pushes'),
  pushed: z.int().nullable().describe("How many of this machine's sessions the server has"),
  problems: z.array(z.string()),
});
export type ServerReport = z.infer<typeof serverReportSchema>;
