import { type FoundFile, folderOr, type Listing, type Source, walkFiles } from '@confer/adapter-kit';

export interface ClaudeSource extends Source {
  /** Where outputs too large to inline are saved. A sub-agent shares its parent's. */
  outputFolder: string;
  isSubagent: boolean;
  parentId?: string;
}

const SUBAGENT_FILE = /^agent-.+\.jsonl$/i;

export function listSessions(root: string): Listing<ClaudeSource> {
  const projects = folderOr(root, 'projects');
  const { files, problems } = walkFiles(projects, {
    // The layout is <project>/<session>.jsonl and <project>/<session>/subagents/**/agent-<id>.jsonl.
    enter: (folders) => folders.length <= 2 || folders[2] === 'subagents',
    accept: (name, folders) =>
      folders.length === 1 ? /\.jsonl$/i.test(name) : folders.length > 2 && SUBAGENT_FILE.test(name),
  });
  return { sources: files.map((file) => sourceOf(file, projects)), problems };
}

function sourceOf({ path, name, folders, fingerprint }: FoundFile, projects: string): ClaudeSource {
  const [project = '', parentId] = folders;
  const stem = name.slice(0, -'.jsonl'.length);
  const isSubagent = SUBAGENT_FILE.test(name);
  return {
    id: isSubagent ? stem.slice('agent-'.length) : stem,
    path,
    fingerprint,
    outputFolder: `${projects}/${project}/${parentId ?? stem}/tool-results`,
    isSubagent,
    parentId,
  };
}
