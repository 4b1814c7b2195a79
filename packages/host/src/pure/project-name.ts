/** The directory's own name. A worktree in `shop.worktrees/` is named after an id, which says less than `shop`. */
export function projectName(cwd: string): string {
  const [own = cwd, parent = ''] = cwd.split(/[\\/]/).filter(Boolean).reverse();
  return /^(.+)\.worktrees$/.exec(parent)?.[1] ?? own;
}
