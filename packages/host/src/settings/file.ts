import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ConferError, type Config } from '@confer/protocol';
import { defaultConfig } from '@confer/protocol/internal';
import { decodeText } from '../decode.js';
import { messageOf } from '../pure/errors.js';
import { isObject } from '../pure/json.js';

export function configPath(home: string): string {
  return join(home, 'config.json');
}

/** The settings in a `CONFER_HOME`, with defaults for whatever is not set. */
export async function readConfig(home: string): Promise<Config> {
  const path = configPath(home);
  if (!existsSync(path)) return defaultConfig;
  const saved = readSaved(path);
  const { isKnownValid, rememberValid } = await import('./known-valid.js');
  if (isKnownValid(home, saved)) return withDefaults(saved, defaultConfig) as Config;
  const config = (await import('./check.js')).checkConfig(saved, path);
  rememberValid(home, saved);
  return config;
}

function withDefaults(saved: unknown, defaults: unknown): unknown {
  if (!isObject(saved) || !isObject(defaults)) return saved ?? defaults;
  const filled = Object.entries(defaults).map(([name, value]) => [name, withDefaults(saved[name], value)]);
  return { ...saved, ...Object.fromEntries(filled) };
}

/** The file's JSON, not yet checked. A missing or blank file is an empty object. */
export function readSaved(path: string): unknown {
  let text = '';
  try {
    if (existsSync(path)) text = decodeText(readFileSync(path), 'exact');
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (cause) {
    throw unreadable(path, text, cause);
  }
}

function unreadable(path: string, text: string, cause: unknown): ConferError {
  const reason = messageOf(cause);
  if (!(cause instanceof SyntaxError)) {
    const hint = 'correct or delete the file';
    return new ConferError('invalid_config', `cannot read ${path}: ${reason}`, { hint, cause });
  }
  const position = /position (\d+)/.exec(reason)?.[1];
  const where = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
  const hint = 'correct or delete the file; JSON allows no comments, single quotes or trailing commas';
  return new ConferError('invalid_config', `${path} is not valid JSON${where}: ${reason}`, { hint, cause });
}
