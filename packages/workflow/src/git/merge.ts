// The whole merge is worked out among git's objects first. The user's branch and files then move in one fast-forward,
// or not at all, so a conflict in the last of several branches leaves nothing half done.
import { messageOf } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Conflict } from './commit.js';
import { type Git, identityArguments, isAncestor, splitPaths } from './git.js';

export interface Incoming {
  branch: string;
  commit: string;
  title: string;
}

export type MergePlan = { commit: string; branches: string[] } | { conflict: Conflict };

/** The commit that would hold `head` and all the branches. With `squashAs`, it is one commit with that message. */
export async function planMerge(git: Git, head: string, incoming: Incoming[], squashAs?: string): Promise<MergePlan> {
  const identity = await identityArguments(git);
  const signs = (await git(['config', '--type=bool', 'commit.gpgSign'], { answers: [1] })) === 'true';
  function commitTree(tree: string, parents: string[], message: string, isKept: boolean): Promise<string> {
    const signing = signs && isKept ? '--gpg-sign' : '--no-gpg-sign';
    return git([...identity, 'commit-tree', signing, ...parents.flatMap((parent) => ['-p', parent]), tree], {
      input: `${message}\n`,
    });
  }

  let commit = head;
  const branches: string[] = [];
  for (const { branch, commit: tip, title } of incoming) {
    const [tree = '', ...files] = await mergeTrees(git, commit, tip);
    if (files.length > 0) return { conflict: { branch, files } };
    if (tree === (await git(['rev-parse', `${commit}^{tree}`]))) continue;
    branches.push(branch);
    if (await isAncestor(git, commit, tip)) commit = tip;
    else commit = await commitTree(tree, [commit, tip], `Merge: ${title}`, squashAs === undefined);
  }
  if (squashAs === undefined || branches.length === 0) return { commit, branches };
  return { commit: await commitTree(`${commit}^{tree}`, [head], squashAs, true), branches };
}

/** The merged tree, and then the files in conflict. */
async function mergeTrees(git: Git, ours: string, theirs: string): Promise<string[]> {
  const args = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs];
  const output = await git(args, { answers: [1] }).catch((cause: unknown) => {
    throw new ConferError('unavailable', `git cannot work out the merge: ${messageOf(cause).split('\n')[0]}`, {
      hint: 'it needs git 2.38 or later, and a repository that it may write; `vflow status` gives the plain git command',
    });
  });
  return splitPaths(output);
}

export async function fastForward(git: Git, commit: string): Promise<void> {
  // The flags undo settings that would move the user's own changes aside, or overwrite them.
  const careful = ['--no-autostash', '--no-overwrite-ignore', '--no-squash', '--no-verify-signatures'];
  await git(['merge', '--quiet', '--ff-only', ...careful, commit]).catch((cause: unknown) => {
    throw new ConferError('conflict', `nothing was merged, as git says: ${messageOf(cause)}`, {
      hint: 'commit or stash your own changes, and merge again',
    });
  });
}
