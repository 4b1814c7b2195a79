import * as z from 'zod';

/** A model or an effort. It becomes a command-line argument, so it cannot pass for a flag. */
export const selectionSchema = z
  .string()
  .regex(/^[\w.:/@+[\]=,][\w.:/@+[\]=,-]{0,199}$/, 'may hold only letters, digits and -_.:/@+[]=,');
