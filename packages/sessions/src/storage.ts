import { folderNamer } from '@confer/host';
import type { StorageOutput } from '@confer/protocol';
import { isOnlyCopy } from './catalog/entry.js';
import { loadCatalog } from './catalog/load.js';
import { Survey } from './catalog/survey.js';
import { type Context, withRepair } from './context.js';

/** What Confer has stored, project by project, largest first. It syncs nothing. */
export function storageReport(context: Context): Promise<StorageOutput> {
  return withRepair(context, async () => {
    const survey = new Survey(context);
    const catalog = await loadCatalog(survey);
    const indexed = await context.store.index.states();
    const projects = new Map<string | null, StorageOutput['projects'][number]>();
    const projectOf = folderNamer();
    for (const entry of catalog.entries) {
      const { key, facts, kept } = entry;
      const stored = kept ?? indexed.get(key);
      if (!stored) continue;
      const cwd = projectOf(facts.cwd);
      const project = projects.get(cwd) ?? { cwd, sessions: 0, messages: 0, characters: 0, kept: 0, onlyCopy: 0 };
      project.sessions++;
      project.messages += stored.total;
      project.characters += stored.characters;
      if (kept) project.kept++;
      if (isOnlyCopy(entry)) project.onlyCopy++;
      projects.set(cwd, project);
    }
    return {
      home: context.conferHome,
      keep: context.config.keep,
      ...(await context.store.usage()),
      forgotten: [...catalog.marks.values()].filter((mark) => mark.forgottenWith).length,
      projects: [...projects.values()].sort((a, b) => b.characters - a.characters),
      warnings: [...survey.warnings, ...catalog.warnings],
    };
  });
}
