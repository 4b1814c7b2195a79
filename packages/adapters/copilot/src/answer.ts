// copilot always saves its session and runs the user's hooks, so it gets a throwaway home with only login and model.
import { join } from 'node:path';
import {
  type AnswerCommand,
  type AnswerRequest,
  hostPath,
  option,
  parseObject,
  readTextFile,
} from '@confer/adapter-kit';

const CARRIED_OVER = /^model$|logged_?in_?user|^copilot_?tokens$/i;

export function command({ host, model, effort, folder }: AnswerRequest): AnswerCommand {
  const ownHome = hostPath(host, 'COPILOT_HOME') ?? join(host.home, '.copilot');
  const home = join(folder, 'copilot');
  const carried = (name: string): [string, string] => {
    const saved = parseObject(readTextFile(join(ownHome, name))?.replace(/^\s*\/\/.*$/gm, '') ?? '') ?? {};
    return [
      join(home, name),
      JSON.stringify(Object.fromEntries(Object.entries(saved).filter(([key]) => CARRIED_OVER.test(key)))),
    ];
  };
  return {
    args: [
      // An empty list would leave every tool on; `none` is a name that matches no tool.
      ...[
        '-s',
        '--available-tools=none',
        '--no-custom-instructions',
        '--disable-builtin-mcps',
        '--no-ask-user',
        '--no-auto-update',
      ],
      ...option('--model', model),
      ...option('--reasoning-effort', effort),
    ],
    env: { COPILOT_HOME: home },
    files: Object.fromEntries(['config.json', 'settings.json'].map(carried)),
  };
}
