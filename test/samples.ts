import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { linkFolder } from './programs.js';
import { CHECKOUT, publicPackages } from './workspace.js';

/** A page's blocks in one language. `output` is the `text` block right after one, if there is any. */
export function samplesOf(page, language) {
  const fenced = (name) => `^\`\`\`${name}\\n((?:(?!\`\`\`).*\\n)*)\`\`\`\\n`;
  const samples = page.matchAll(new RegExp(`${fenced(language)}(?:\\n${fenced('text')})?`, 'gm'));
  return [...samples].map(([, code, output]) => ({ code, output }));
}

/** In place of `npm install`: the built packages, zod and TypeScript. */
export function linkPackages(folder) {
  const targets = {
    ...Object.fromEntries(publicPackages.map(({ name, folder: own }) => [name, own])),
    '@types': 'node_modules/@types',
    '.bin': 'node_modules/.bin',
    typescript: 'node_modules/typescript',
    zod: 'packages/adapter-kit/node_modules/zod',
  };
  mkdirSync(join(folder, 'node_modules/@confer'), { recursive: true });
  for (const [name, target] of Object.entries(targets))
    linkFolder(realpathSync(join(CHECKOUT, target)), join(folder, 'node_modules', name));
}
