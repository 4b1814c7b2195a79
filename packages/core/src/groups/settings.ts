import { listSettings, saveSetting } from '@confer/host/settings';
import type { SettingsOutput } from '@confer/protocol';

interface Context {
  cwd: string;
  conferHome: string;
  adapters: readonly { kind: string }[];
}

const kindsOf = ({ adapters }: Context): string[] => adapters.map(({ kind }) => kind);

export async function getSettings(context: Context, { key }: { key?: string }): Promise<SettingsOutput> {
  return listSettings(context.conferHome, kindsOf(context), key);
}

export async function setSetting(
  context: Context,
  { key, words }: { key: string; words: string[] },
): Promise<SettingsOutput> {
  return saveSetting(context.conferHome, kindsOf(context), key, words, context.cwd);
}
