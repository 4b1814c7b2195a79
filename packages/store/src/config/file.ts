import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ConferError, type Config, decodeText, defaultConfig, messageOf } from '@confer/protocol';
import { makePrivateFolder } from '../private-files.js';
import { cannotWrite } from '../sqlite/file.js';

export function configPath(home: string): string {
  return join(home, 'config.json');
}

/** The settings in a `CONFER_HOME`, with defaults for whatever is not set. */
export async function readConfig(home: string): Promise<Config> {
  const path = configPath(home);
  return existsSync(path) ? (await import('./check.js')).checkConfig(readSaved(path), path) : defaultConfig;
}

/** The file's JSON, not yet checked. A missing or blank file is an empty object. */
export function readSaved(path: string): unknown {
  let text = '';
  try {
    if (existsSync(path)) text = decodeText(readFileSync(path));
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (cause) {
    const position = Number(/position (\d+)/.exec(messageOf(cause))?.[1] ?? Number.NaN);
    const line = Number.isNaN(position) ? '' : ` at line ${text.slice(0, position).split('\n').length}`;
    const message = cause instanceof SyntaxError ? `${path} is not valid JSON${line}` : `cannot read ${path}`;
    const hint = 'correct or delete the file; JSON allows no comments, single quotes or trailing commas';
    throw new ConferError('invalid_config', `${message}: ${messageOf(cause)}`, { hint, cause });
  }
}

/** Replaces the file in one step. A link, as dotfile managers make, is followed and stays. */
export function writeSaved(path: string, saved: unknown): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${Math.random().toString(36).slice(2)}.tmp`;
  try {
    makePrivateFolder(dirname(target));
    writeFileSync(draft, `${JSON.stringify(saved, null, 2)}\n`, { mode: 0o600, flush: true });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw cannotWrite(path, error);
  }
}
