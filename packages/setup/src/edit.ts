import type { SetupOutput } from '@confer/protocol';

/** One change, worked out from the file as it is now and not yet made. Undefined where none is needed. */
export type Edit =
  { action: SetupOutput['changes'][number]['action']; apply(): void } | { leftBecause: string } | undefined;
