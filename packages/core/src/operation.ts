import type { Context } from '@confer/sessions';
import type * as z from 'zod';

/** One thing that Confer can do. The CLI, HTTP and MCP only translate to and from these. */
export interface Operation<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  output: z.ZodType<Output>;
  run(context: Context, input: z.output<Input>): Promise<Output>;
}

export function defineOperation<Input extends z.ZodType, Output>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation;
}
