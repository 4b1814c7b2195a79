// What has become of Confer's branches since their work ended. Only git knows: people merge, add to and delete them.
import type { WorktreeView } from '@confer/protocol';
import { type Git, isCommitId } from './git.js';

const OWN_BRANCHES = 'refs/heads/confer/';

type BranchState = Pick<WorktreeView, 'state' | 'commit'>;
type Branch = Pick<WorktreeView, 'branch' | 'baseRef' | 'baseCommit' | 'merged'>;

/** One repository's branches at one moment. It asks git a few times, however many branches it is asked about. */
export class Branches {
  readonly #lists = new Map<string, Promise<Map<string, string>>>();
  #current: Promise<string> | undefined;

  constructor(readonly git: Git) {}

  /** `isThorough` also finds a branch that was squashed or rebased by other means, at the cost of a trial merge. */
  async describe(branch: Branch, isThorough: boolean): Promise<BranchState> {
    const commit = (await this.#list()).get(branch.branch);
    if (!commit) return { state: 'gone', commit: null };
    if (commit === branch.baseCommit) return { state: 'empty', commit };
    return { state: (await this.#isMerged(branch, commit, isThorough)) ? 'merged' : 'unmerged', commit };
  }

  async #isMerged({ branch, baseRef, merged }: Branch, tip: string, isThorough: boolean): Promise<boolean> {
    // A detached HEAD is no place to keep work, and neither is another of Confer's branches.
    const current = await this.#currentRef();
    const targets = [...new Set([baseRef, current])].filter((ref): ref is string => isUsersBranch(ref));
    for (const target of targets) if ((await this.#list(`--merged=${target}`)).has(branch)) return true;
    if (merged?.commit === tip && (await this.#isOnUsersBranch(merged.result))) return true;
    if (!isThorough) return false;
    for (const target of targets) if (await addsNothing(this.git, target, tip)) return true;
    return false;
  }

  #currentRef(): Promise<string> {
    this.#current ??= this.git(['symbolic-ref', '--quiet', 'HEAD'], { answers: [1] });
    return this.#current;
  }

  /** A merge that was undone does not count. */
  async #isOnUsersBranch(commit: string): Promise<boolean> {
    if (!isCommitId(commit)) return false;
    const holders = await this.git(['for-each-ref', '--format=%(refname)', `--contains=${commit}`, 'refs/heads'], {
      answers: [129],
    });
    return holders.split('\n').some(isUsersBranch);
  }

  /** By name, the last commits of the branches that pass the filter. None pass one that names a deleted branch. */
  #list(filter?: string): Promise<Map<string, string>> {
    const read = async (): Promise<Map<string, string>> => {
      const args = [
        'for-each-ref',
        '--format=%(refname:lstrip=2) %(objectname)',
        ...(filter ? [filter] : []),
        OWN_BRANCHES,
      ];
      const lines = await this.git(args, { answers: filter ? [128, 129] : [] });
      return new Map(lines.split('\n').map((line) => line.split(' ') as [string, string]));
    };
    const list = this.#lists.get(filter ?? '') ?? read();
    this.#lists.set(filter ?? '', list);
    return list;
  }
}

function isUsersBranch(ref: string | null): boolean {
  return ref?.startsWith('refs/heads/') === true && !ref.startsWith(OWN_BRANCHES);
}

async function addsNothing(git: Git, target: string, tip: string): Promise<boolean> {
  const merged = await git(['merge-tree', '--write-tree', target, tip]).catch(() => undefined);
  return merged !== undefined && merged === (await git(['rev-parse', `${target}^{tree}`]));
}
