// grok always saves its session and starts its MCP servers, so it gets a throwaway home with only the model settings.
import { join } from 'node:path';
import {
  ANSWER_SYSTEM_PROMPT,
  type AnswerCommand,
  type AnswerRequest,
  filesBelow,
  option,
  readTextFile,
} from '@confer/adapter-kit';
import { parse as parseToml, stringify } from 'smol-toml';

const MODEL_TABLES = [
  'auth',
  'auth_provider',
  'cli',
  'endpoints',
  'features',
  'grok_com_config',
  'model',
  'model_providers',
  'models',
  'telemetry',
];
const AGENT = '---\nname: ask\ndescription: Answers\nagentsMd: false\ndiscoverSkills: false\n---\n';
const NOTHING_BORROWED = { agents: false, hooks: false, mcps: false, rules: false, skills: false };

/** `ownHome` is the user's own folder of grok's. */
export function command({ host, model, effort, folder, promptFile }: AnswerRequest, ownHome: string): AnswerCommand {
  const home = join(folder, 'grok');
  const agentFile = join(folder, 'ask.md');
  const tables = Object.entries(parseToml(readTextFile(join(ownHome, 'config.toml')) ?? ''));
  const config = {
    ...Object.fromEntries(tables.filter(([name]) => MODEL_TABLES.includes(name))),
    compat: { claude: NOTHING_BORROWED, cursor: NOTHING_BORROWED, codex: { hooks: false, skills: false } },
  };
  return {
    args: [
      // Without --verbatim a long prompt silently loses its middle.
      ...['--prompt-file', promptFile, '--verbatim'],
      ...['--agent', agentFile, '--system-prompt-override', ANSWER_SYSTEM_PROMPT],
      // An empty list would leave every tool on, so one is allowed and then taken away.
      ...['--tools', 'read_file', '--disallowed-tools', 'read_file,search_tool,use_tool,Agent'],
      ...['--disable-web-search', '--no-subagents', '--no-plan'],
      ...option('-m', model),
      ...option('--effort', effort),
    ],
    env: {
      GROK_HOME: home,
      // The login stays where it is, so that a refreshed token is not lost with the folder.
      GROK_AUTH_PATH: host.env.GROK_AUTH_PATH ?? join(ownHome, 'auth.json'),
      GROK_DISABLE_AUTOUPDATER: '1',
      GROK_MANAGED_MCPS_ENABLED: '0',
      GROK_MEMORY: '0',
      GROK_TURN_SUMMARY: '0',
      GROK_WORKFLOWS: '0',
    },
    files: { [agentFile]: AGENT, [join(home, 'config.toml')]: stringify(config) },
  };
}

/** Given more than its model can read, grok compacts it without a word. Only its session shows that. */
export function parse(stdout: string, { folder }: AnswerRequest): string {
  const logs = filesBelow(join(folder, 'grok', 'sessions')).filter((path) => path.endsWith('updates.jsonl'));
  const compacted = logs.some((path) => /"sessionUpdate":"(auto_)?compact/.test(readTextFile(path) ?? ''));
  if (compacted) throw new Error('the prompt is too long, and grok shortened it');
  return stdout;
}
