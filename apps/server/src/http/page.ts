import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
const NONE = ["'none'"];
const SELF = ["'self'"];

/** The page loads its own files and calls its own server, and nothing else. */
export const PAGE_POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  imgSrc: SELF,
  connectSrc: SELF,
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
};

/** The built page's files. They are read once, so no request ever names a file. */
export function readPage(folder: string): { path: string; content: string; headers: Record<string, string> }[] {
  return readdirSync(folder).map((name) => ({
    path: name === 'index.html' ? '/' : `/${name}`,
    content: readFileSync(join(folder, name), 'utf8'),
    headers: { 'content-type': `${TYPES[extname(name)]}; charset=utf-8`, 'cache-control': 'no-cache' },
  }));
}
