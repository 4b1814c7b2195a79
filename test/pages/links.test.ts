import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { filesBelow } from '../scratch.js';
import { CHECKOUT, publicPackages } from '../workspace.js';

const pages = [
  ...['README.md', 'CONTRIBUTING.md'].map((name) => join(CHECKOUT, name)),
  ...filesBelow(join(CHECKOUT, 'docs')).filter((path) => path.endsWith('.md')),
  ...publicPackages.map(({ folder }) => join(CHECKOUT, folder, 'README.md')),
];

const proseOf = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```$/gms, '');

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(path) {
  const headings = [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split('#');
  const target = file === '' ? page : join(dirname(page), file);
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

test('every link in the manual leads to a file, and to a heading where it names one', () => {
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => ({ page, link })),
  );
  expect(links.length).toBeGreaterThan(50);
  const broken = links.filter(({ page, link }) => !leadsSomewhere(page, link));
  expect(broken.map(({ page, link }) => `${relative(CHECKOUT, page)}: ${link}`)).toEqual([]);
});
