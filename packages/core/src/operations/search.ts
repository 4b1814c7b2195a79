import { searchInputSchema, searchOutputSchema } from '@confer/protocol';
import { searchSessions as run } from '@confer/sessions';
import { defineOperation } from '../operation.js';

export const searchSessions = defineOperation({ input: searchInputSchema, output: searchOutputSchema, run });
