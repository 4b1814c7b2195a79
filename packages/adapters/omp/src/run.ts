import { option, type TurnCommand, type TurnRequest } from '@confer/adapter-kit';

export { observeEntryTree as observe } from '@confer/adapter-kit/entry-tree';

export function command({ nativeId, model, effort, access }: TurnRequest): TurnCommand {
  return {
    args: [
      ...['-p', '--mode', 'json', '--tools', `read,grep,glob,bash${access === 'edit' ? ',edit,write' : ''}`],
      ...option('--resume', nativeId),
      ...option('--model', model),
      ...option('--thinking', effort),
    ],
  };
}
