import {
  archiveInputSchema,
  forgetInputSchema,
  forgetOutputSchema,
  renameInputSchema,
  restoreOutputSchema,
  resumeOutputSchema,
  sessionInputSchema,
  sessionOutputSchema,
} from '@confer/protocol';
import {
  forgetSessions as forget,
  markSession,
  restoreSession as restore,
  resumeCommand as resume,
} from '@confer/sessions';
import { defineOperation } from '../operation.js';

export const resumeCommand = defineOperation({
  input: sessionInputSchema,
  output: resumeOutputSchema,
  run: (context, { session }) => resume(context, session),
});

export const renameSession = defineOperation({
  input: renameInputSchema,
  output: sessionOutputSchema,
  run: async (context, { session, name }) => ({
    session: await markSession(context, session, { name: name ?? undefined }),
  }),
});

export const archiveSession = defineOperation({
  input: archiveInputSchema,
  output: sessionOutputSchema,
  run: async (context, { session, archived }) => ({ session: await markSession(context, session, { archived }) }),
});

export const forgetSessions = defineOperation({ input: forgetInputSchema, output: forgetOutputSchema, run: forget });

export const restoreSession = defineOperation({
  input: sessionInputSchema,
  output: restoreOutputSchema,
  run: async (context, { session }) => ({ restored: await restore(context, session) }),
});
