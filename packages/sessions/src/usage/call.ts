/** Where a `SavedCall` has each of its values. */
export const CALL = {
  id: 0,
  seconds: 1,
  model: 2,
  input: 3,
  cached: 4,
  cacheWrite: 5,
  longCacheWrite: 6,
  output: 7,
  reasoning: 8,
  cost: 9,
  isTotal: 10,
} as const;
