import * as z from 'zod';
import { warningsSchema } from '../session.js';

export const settingsInputSchema = z.strictObject({ key: z.string().optional() });

export const setSettingInputSchema = z.strictObject({
  key: z.string(),
  words: z.array(z.string()).describe('The value as typed; no words go back to the default'),
});

export const settingsOutputSchema = z.object({
  file: z.string(),
  settings: z.array(z.object({ key: z.string(), value: z.unknown(), isDefault: z.boolean(), about: z.string() })),
  warnings: warningsSchema.optional(),
});
export type SettingsOutput = z.infer<typeof settingsOutputSchema>;
