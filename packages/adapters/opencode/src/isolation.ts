export const DENY_ALL = { '*': 'deny' };

/** Keeps a run from saving its session, and from the project's settings and skills. */
export const ISOLATION = {
  OPENCODE_DB: ':memory:',
  OPENCODE_DISABLE_PROJECT_CONFIG: '1',
  OPENCODE_DISABLE_CLAUDE_CODE: '1',
  OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
  OPENCODE_DISABLE_AUTOCOMPACT: '1',
  // Holds even if this version cannot find the agent and falls back to its own.
  OPENCODE_PERMISSION: JSON.stringify(DENY_ALL),
};
