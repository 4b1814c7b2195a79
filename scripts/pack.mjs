// usage: npm run pack [-- <folder>]     Packs every public package. npm's own pack leaves workspace versions unresolved.
import { resolve } from 'node:path';
import { execa } from 'execa';

const folder = resolve(process.env.INIT_CWD ?? '.', process.argv[2] ?? 'packs');
await execa(
  'npx',
  ['-y', 'pnpm@10.34.10', '--filter', '@confer/*', '--filter', '!@confer/web', 'pack', '--pack-destination', folder],
  { stderr: 'inherit' },
);
console.log(`The tarballs are in ${folder}`);
