import {
  doctorOutputSchema,
  noInputSchema,
  setSettingInputSchema,
  settingsInputSchema,
  settingsOutputSchema,
  storageOutputSchema,
  syncInputSchema,
  syncOutputSchema,
} from '@confer/protocol';
import { type Context, diagnose, storageReport, syncSessions } from '@confer/sessions';
import { listSettings, saveSetting } from '@confer/store/config';
import { defineOperation } from '../operation.js';

const kindsOf = ({ adapters }: Context): string[] => adapters.map(({ kind }) => kind);

export const sync = defineOperation({ input: syncInputSchema, output: syncOutputSchema, run: syncSessions });
export const storage = defineOperation({ input: noInputSchema, output: storageOutputSchema, run: storageReport });
export const doctor = defineOperation({ input: noInputSchema, output: doctorOutputSchema, run: diagnose });

export const getSettings = defineOperation({
  input: settingsInputSchema,
  output: settingsOutputSchema,
  run: async (context, { key }) => listSettings(context.conferHome, kindsOf(context), key),
});

export const setSetting = defineOperation({
  input: setSettingInputSchema,
  output: settingsOutputSchema,
  run: async (context, { key, words }) => saveSetting(context.conferHome, kindsOf(context), key, words, context.cwd),
});
