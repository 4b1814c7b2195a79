import { ANSWER_SYSTEM_PROMPT, type AnswerCommand, type AnswerRequest, option, parseObject } from '@confer/adapter-kit';
import { DENY_ALL, ISOLATION } from './isolation.js';

const AGENT = 'confer-ask';

export function command({ host, model, effort, probed }: AnswerRequest): AnswerCommand {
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
    args: ['run', '--pure', '--agent', AGENT, '--title', 'ask', ...option('-m', model), ...option('--variant', effort)],
    env: { ...ISOLATION, OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
  };
}
