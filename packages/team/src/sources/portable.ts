import { absolutePath } from '@confer/host';
import type { SessionFilter } from '@confer/protocol';
import { type Context, remoteOf, repositoryFolders, settleFilter } from '@confer/sessions';

/** A filter in terms that mean the same on another machine. There, "here" is the clone of the same repository. */
export function portableFilter<Input extends SessionFilter>(context: Context, input: Input): Input {
  const { here, ...settled } = settleFilter(context, input);
  if (!here) return settled as Input;
  const repository = remoteOf(context.cwd);
  if (repository) return { ...settled, repository } as Input;
  return { ...settled, repository: undefined, project: settled.project ?? repositoryFolders(context.cwd)[0] } as Input;
}

/** A path that leads out of this directory means nothing there. One below it is left to match in any clone. */
export function portableFile(context: Context, typed: string | undefined): string | undefined {
  return typed !== undefined && /^(~|\.\.)/.test(typed) ? absolutePath(context, typed) : typed;
}
