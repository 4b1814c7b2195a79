import { exportInputSchema, type Message, readInputSchema, readOutputSchema } from '@confer/protocol';
import { exportSession as exportTranscript, readSession as readTranscript } from '@confer/sessions';
import { defineOperation } from '../operation.js';

export const readSession = defineOperation({
  input: readInputSchema,
  output: readOutputSchema,
  async run(context, input) {
    const transcript = await readTranscript(context, input);
    const messages: Message[] = [];
    for await (const message of transcript.messages) messages.push(message);
    return { ...transcript, messages };
  },
});

export const streamSession = { input: readInputSchema, run: readTranscript };
export const exportSession = { input: exportInputSchema, run: exportTranscript };
