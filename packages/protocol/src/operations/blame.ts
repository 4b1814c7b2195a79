import * as z from 'zod';
import { sessionSchema } from '../session.js';

export const blameInputSchema = z.strictObject({
  target: z.string().trim().min(1).max(4096).describe('A commit, or file[:line[-line]]'),
  cwd: z.string().min(1).optional().describe('A directory of the repository; the current one by default'),
  limit: z.int().min(1).max(100).optional().describe('The most sessions to name; 10 by default'),
});
export type BlameInput = z.infer<typeof blameInputSchema>;

const evidenceSchema = z.object({
  type: z.enum(['commit', 'lines']).describe('It made this commit, or it wrote lines of it'),
  commit: z.string().nullable().describe('Null for lines that are not committed'),
  subject: z.string().nullable(),
  messageIndex: z.int(),
  lines: z.int().optional().describe('How many of the telling lines it wrote'),
  ofLines: z.int().optional(),
});
export type BlameEvidence = z.infer<typeof evidenceSchema>;

const blamedSchema = sessionSchema.extend({
  evidence: z.array(evidenceSchema).describe('Strongest first'),
  messageIndex: z.int().describe('The message that did most of the work'),
  timestamp: z.string().nullable(),
  prompt: z.object({ messageIndex: z.int(), text: z.string() }).nullable().describe('What led to that message'),
  command: z.string().describe('Reads the prompt and the message'),
});
export type BlamedSession = z.infer<typeof blamedSchema>;

export const blameOutputSchema = z.object({
  target: z.string(),
  sessions: z.array(blamedSchema).describe('Best first. Empty where there is no evidence'),
  totalSessions: z.int(),
  searchedSessions: z.int(),
  warnings: z.array(z.string()),
});
export type BlameOutput = z.infer<typeof blameOutputSchema>;
