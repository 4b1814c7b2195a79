import { attempt } from '@confer/host';
import { listSettings, saveSetting } from '@confer/host/settings';
import type { SettingsOutput } from '@confer/protocol';
import type { Context } from '@confer/sessions';

const kindsOf = ({ adapters }: Context): string[] => adapters.map(({ kind }) => kind);

export async function getSettings(context: Context, { key }: { key?: string }): Promise<SettingsOutput> {
  return listSettings(context.conferHome, kindsOf(context), key);
}

export async function setSetting(
  context: Context,
  { key, words }: { key: string; words: string[] },
): Promise<SettingsOutput> {
  const saved = await saveSetting(context.conferHome, kindsOf(context), key, words, context.cwd);
  if (key !== 'exclude') return saved;
  const { excludedAndShared } = await import('./team.js');
  // The setting is saved, also where the file of shared projects cannot be read.
  return { ...saved, warnings: attempt(() => excludedAndShared(context, saved.settings[0]?.value as string[])) };
}
