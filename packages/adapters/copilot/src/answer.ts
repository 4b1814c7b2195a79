// copilot always saves its session and runs the user's hooks, so it gets a throwaway home with only login and model.
import { join } from 'node:path';
import { type AnswerCommand, type AnswerRequest, option, parseObject, readTextFile } from '@confer/adapter-kit';

const CARRIED_OVER = /^model$|logged_?in_?user|^copilot_?tokens$/i;

/** `ownHome` is the user's own folder of copilot's. */
export function command({ model, effort, folder }: AnswerRequest, ownHome: string): AnswerCommand {
  const home = join(folder, 'copilot');
  const files = ['config.json', 'settings.json'].map((name) => [join(home, name), carriedOver(join(ownHome, name))]);
  return {
    args: [
      // An empty list would leave every tool on; `none` is a name that matches no tool.
      ...['-s', '--available-tools=none'],
      ...['--no-custom-instructions', '--disable-builtin-mcps', '--no-ask-user', '--no-auto-update'],
      ...option('--model', model),
      ...option('--reasoning-effort', effort),
    ],
    env: { COPILOT_HOME: home },
    files: Object.fromEntries(files),
  };
}

function carriedOver(settingsFile: string): string {
  const withoutComments = readTextFile(settingsFile)?.replace(/^\s*\/\/.*$/gm, '') ?? '';
  const settings = Object.entries(parseObject(withoutComments) ?? {});
  return JSON.stringify(Object.fromEntries(settings.filter(([key]) => CARRIED_OVER.test(key))));
}
