import type { Config } from './config.js';

/** Apart from the schema, so that a user with no `config.json` does not wait for zod to load. */
export const defaultConfig: Config = {
  keep: true,
  exclude: [],
  roots: {},
  ask: { enabled: true, maxTokens: 1_000_000, summary: { enabled: false } },
};
