import { listInputSchema, listOutputSchema } from '@confer/protocol';
import { listSessions as run } from '@confer/sessions';
import { defineOperation } from '../operation.js';

export const listSessions = defineOperation({ input: listInputSchema, output: listOutputSchema, run });
