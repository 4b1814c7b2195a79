import type * as z from 'zod';
import * as protocol from './named-schemas.js';
import { type OperationName, operations, type Run } from './operations.js';

type Protocol = typeof protocol;
type Declared = typeof operations;

type Named = {
  [Name in OperationName]: Declared[Name]['output'] extends keyof Protocol
    ? { input: Protocol[Declared[Name]['input']]; output: Protocol[Declared[Name]['output']] }
    : { input: Protocol[Declared[Name]['input']] };
};

/** With this, the compiler refuses a schema that does not fit its operation's code. */
type Fitting = {
  [Name in OperationName]: {
    input: z.ZodType<Parameters<Run<Name>> extends [unknown, infer Input] ? Input : unknown>;
    output?: z.ZodType<Awaited<ReturnType<Run<Name>>>>;
  };
};

const exported = { ...protocol };
const entries = Object.entries(operations).map(([name, { input, output }]) => [
  name,
  { input: exported[input], ...(output && { output: exported[output] }) },
]);

/** What each operation takes and gives. One that streams has no output schema, and is for the same process only. */
export const schemas = Object.fromEntries(entries) as Named satisfies Fitting;
