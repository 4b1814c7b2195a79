import type { ExtraFacts } from '@confer/protocol';

export function extraFactsOf({ branch, bytes, stopped, continuedFromId }: ExtraFacts): ExtraFacts {
  return { branch, bytes, stopped, continuedFromId };
}
