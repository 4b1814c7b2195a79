import { oneLine, shorten, withoutControls } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { Definition, MemberRole } from '../rules/run.js';

const TITLE_CHARACTERS = 60;
const NAME_CHARACTERS = 40;

/** The first line of a task that has words in it, without a heading's marks. */
export function titleFrom(task: string): string {
  const lines = maskSecrets(withoutControls(task)).split('\n');
  const first = lines.find((line) => /[\p{L}\p{N}]/u.test(line)) ?? lines.join(' ');
  return shorten(oneLine(first.replace(/^\s*#+\s/, '')), TITLE_CHARACTERS);
}

export function titleOf({ title, task, prompt }: Definition): string {
  return title ?? task?.name ?? titleFrom(prompt);
}

export function memberName(title: string, role: MemberRole): string {
  return `${shorten(title, NAME_CHARACTERS)} (${role})`;
}
