// The first code that a command runs, on whatever Node the user has. The rest is loaded only on one that can run it.
// So that an old Node can parse this file, it imports nothing and has no recent syntax. `import()` is built as `require`.

export function launch(argv: string[], alias?: string): void {
  if (!isSupported(process.versions.node)) {
    const found = `${process.execPath} is ${process.versions.node}`;
    console.error(`${alias || 'confer'}: needs Node 20.19 or a later 20, or 22.3 or later, and ${found}; upgrade Node`);
    process.exitCode = 1;
    return;
  }
  void import('./main.js').then(({ main }) => main(argv, alias));
}

/** The range in `engines`. Node 21 and 22 before 22.3 lack `process.getBuiltinModule`. */
function isSupported(version: string): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major === 20) return minor >= 19;
  if (major === 22) return minor >= 3;
  return major > 22;
}
