/** Apart from the schema, so that a command need not wait for zod to load. Every default in the schema is here too. */
export const defaultConfig = {
  keep: true,
  exclude: [],
  roots: {},
  adapters: [],
  ask: { enabled: true, maxTokens: 1_000_000, summary: { enabled: false } },
  spawn: { maxDepth: 3, maxChildren: 12, maxRounds: 8, maxTurns: 100, turnTimeout: 1800 },
  mcp: { allowCommands: true, askTimeout: 50 },
  flows: { folders: [], allowedOrigins: [], validation: 'enforce' as const, trustedKeys: [] },
};
