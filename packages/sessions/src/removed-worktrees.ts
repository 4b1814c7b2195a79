// Git keeps no record of a worktree that was removed. So a session notes whose worktree it is in while that exists.
// For a worktree that was gone before Confer first saw it, there is only its place, and its branch.
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { folderPrefix, isOnLocalDisk, within } from '@confer/host';
import type { ListingQueries, SessionFacts } from '@confer/store';
import { knownBranches, mainCheckoutOf } from './repository.js';

/** Every repository has one of these, and has it in its main checkout. */
const TRUNKS = new Set(['main', 'master', 'trunk', 'develop', 'dev', 'HEAD']);
/** Where agents and their front ends put worktrees, with a folder named after the repository somewhere below. */
const WORKTREE_HOME = /\/\.?(?:worktrees|workspaces)\//;

/** The keys of the sessions whose directory is gone, and was a worktree of the repository around `folder`. */
export async function inRemovedWorktrees(sessions: ListingQueries, folder: string): Promise<string[]> {
  const main = mainCheckoutOf(folder);
  if (!main) return [];
  const isInMain = within([main], false);
  const gone = (await sessions.folders()).filter((own) => !isInMain(own) && isOnLocalDisk(own) && !existsSync(own));
  if (gone.length === 0) return [];

  const branches = knownBranches(main);
  const found = await sessions.find({ folders: gone });
  return found.filter(({ facts }) => wasWorktreeOf(main, branches, facts)).map(({ key }) => key);
}

function wasWorktreeOf(main: string, branches: ReadonlySet<string>, facts: SessionFacts): boolean {
  const { worktreeOf, cwd = '', branch } = facts;
  if (worktreeOf !== undefined) return worktreeOf === main;
  const [folder, name] = [folderPrefix(cwd), basename(main)];
  const beside = folderPrefix(dirname(main)) + name;
  if (['.', '-', '_'].some((mark) => folder.startsWith(`${beside}${mark}worktrees/`))) return true;

  const home = WORKTREE_HOME.exec(folder);
  if (home && folder.slice(home.index).includes(`/${name}/`)) return true;

  if (branch !== undefined && TRUNKS.has(branch)) return false;
  const isNamedAfterIt = ['.', '-', '_'].some((mark) => folder.startsWith(beside + mark));
  return isNamedAfterIt || (branch !== undefined && branches.has(branch));
}
