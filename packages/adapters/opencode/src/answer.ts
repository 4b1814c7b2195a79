import { ANSWER_SYSTEM_PROMPT, type AnswerCapability, option, parseObject } from '@confer/adapter-kit';

const AGENT = 'confer-ask';
const DENY_ALL = { '*': 'deny' };
const ISOLATION = {
  OPENCODE_DB: ':memory:',
  OPENCODE_DISABLE_PROJECT_CONFIG: '1',
  OPENCODE_DISABLE_CLAUDE_CODE: '1',
  OPENCODE_DISABLE_EXTERNAL_SKILLS: '1',
  OPENCODE_DISABLE_AUTOCOMPACT: '1',
  // Holds even if this version cannot find the agent and falls back to its own.
  OPENCODE_PERMISSION: JSON.stringify(DENY_ALL),
};

export const answer: AnswerCapability = {
  probes: { config: { args: ['debug', 'config', '--pure'], env: ISOLATION } },
  command({ host, model, effort, probed }) {
    // A configured MCP server starts unless it is turned off by name.
    const servers = Object.keys(parseObject(probed.config ?? '')?.mcp ?? {});
    const config = {
      ...parseObject(host.env.OPENCODE_CONFIG_CONTENT ?? ''),
      share: 'disabled',
      snapshot: false,
      mcp: Object.fromEntries(servers.map((name) => [name, { enabled: false }])),
      agent: { [AGENT]: { mode: 'primary', prompt: ANSWER_SYSTEM_PROMPT, permission: DENY_ALL } },
    };
    return {
      // A title of our own saves a second request to the model.
      args: [
        'run',
        '--pure',
        '--agent',
        AGENT,
        '--title',
        'ask',
        ...option('-m', model),
        ...option('--variant', effort),
      ],
      env: { ...ISOLATION, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
};
