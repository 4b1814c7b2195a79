// The schema takes longer to load than a warm command takes to run. So settings are checked once after each change,
// and a hash of those that passed is kept with the derived data.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateJson } from '../files.js';
import { attempt } from '../pure/errors.js';

export function isKnownValid(home: string, saved: unknown): boolean {
  return attempt(() => JSON.parse(readFileSync(hashPath(home), 'utf8'))) === hashOf(saved);
}

/** Where the home cannot be written, the settings are simply checked again next time. */
export function rememberValid(home: string, saved: unknown): void {
  attempt(() => writePrivateJson(hashPath(home), hashOf(saved)));
}

function hashPath(home: string): string {
  return join(home, 'cache', 'valid-config.json');
}

function hashOf(saved: unknown): string {
  return createHash('sha256').update(JSON.stringify(saved)).digest('hex');
}
