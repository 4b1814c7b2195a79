// The config as flat, dotted keys: the way `confer config` shows and changes it.

import { ConferError, configSchema, type SettingsOutput } from '@confer/protocol';
import { REDACTED } from '@confer/protocol/internal';
import * as z from 'zod';
import { writePrivateJson } from '../files.js';
import { absolutePath, startsAtHome } from '../paths.js';
import { isObject, jsonOr, valueAt } from '../pure/json.js';
import { validate } from '../pure/validate.js';
import { checkConfig } from './check.js';
import { configPath, readSaved } from './file.js';

interface Setting {
  key: string;
  schema: z.ZodType;
  about: string;
}

/** One setting, or all of them. `agents` are the kinds that per-agent settings exist for. */
export function listSettings(home: string, agents: readonly string[], key?: string): SettingsOutput {
  const file = configPath(home);
  const saved = readSaved(file);
  const config = checkConfig(saved, file);
  const all = settingsIn(configSchema, agents);
  const group = all.filter((setting) => key === undefined || `${setting.key}.`.startsWith(`${key}.`));
  if (group.length === 0) throw unknownSetting(key ?? '', all);
  const settings = group.map(({ key: name, schema, about }) => ({
    key: name,
    value: shown(name, valueAt(config, name.split('.'))) ?? (schema instanceof z.ZodArray ? [] : null),
    isDefault: valueAt(saved, name.split('.')) === undefined,
    about,
  }));
  return { file, settings };
}

/** Saves a value as it was typed, or with no words removes it. Relative directories are taken from `cwd`. */
export function saveSetting(
  home: string,
  agents: readonly string[],
  key: string,
  words: string[],
  cwd: string,
): SettingsOutput {
  const file = configPath(home);
  const saved = readSaved(file);
  const all = settingsIn(configSchema, agents);
  const setting = all.find((candidate) => candidate.key === key);
  const path = key.split('.');
  const removes = words.length === 0;
  if (!setting) {
    // An unknown key that is in the file can be removed, since that is how the file is mended.
    if (!removes || valueAt(saved, path) === undefined) throw unknownSetting(key, all);
    writePrivateJson(file, withValue(saved, path, undefined) ?? {});
    return { file, settings: [] };
  }
  const value = removes ? undefined : validate(setting.schema, typedValue(setting, words, cwd), { subject: key });
  writePrivateJson(file, withValue(saved, path, value) ?? {});
  return listSettings(home, agents, key);
}

/** Agents run `confer config list` too, and what they see goes to a model. */
function shown(key: string, value: unknown): unknown {
  return key === 'flows.signingKey' && typeof value === 'string' ? value.replace(/[^|]+$/, REDACTED) : value;
}

function settingsIn(schema: z.ZodType, agents: readonly string[], key = '', about = ''): Setting[] {
  const description = schema.description ?? about;
  const below = (name: string, inner: z.ZodType): Setting[] =>
    settingsIn(inner, agents, key ? `${key}.${name}` : name, description);
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional) {
    return settingsIn(schema.unwrap() as z.ZodType, agents, key, description);
  }
  if (schema instanceof z.ZodObject) return Object.entries(schema.shape).flatMap(([name, inner]) => below(name, inner));
  if (schema instanceof z.ZodRecord) return agents.flatMap((agent) => below(agent, schema.valueType as z.ZodType));
  return [{ key, schema, about: description }];
}

function typedValue({ key, schema }: Setting, words: string[], cwd: string): unknown {
  const [word = ''] = words;
  if (schema instanceof z.ZodArray) {
    const items: unknown = words.length === 1 && word.startsWith('[') ? jsonOr(word, word) : words;
    const isDirectories = (schema.element as z.ZodType).description === 'directory';
    return isDirectories && Array.isArray(items) ? items.map((item) => savedDirectory(item, cwd)) : items;
  }
  if (words.length > 1) throw new ConferError('validation_error', `${key} takes one value, and got ${words.length}`);
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(word).data ?? word;
  return schema instanceof z.ZodNumber ? jsonOr(word, word) : word;
}

/** A `~` stays, so that the file also holds in another home. What is no path is left for the schema to refuse. */
function savedDirectory(typed: unknown, cwd: string): unknown {
  if (typeof typed !== 'string' || typed === '' || startsAtHome(typed)) return typed;
  return absolutePath({ host: { home: '', env: {} }, cwd }, typed);
}

/** A copy with the value at a path. A group that is left empty goes too. */
function withValue(node: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined) return value;
  const tree = isObject(node) ? node : {};
  const changed = { ...tree, [name]: withValue(tree[name], rest, value) };
  return JSON.stringify(changed) === '{}' ? undefined : changed;
}

function unknownSetting(key: string, all: Setting[]): ConferError {
  const hint = `the settings are ${all.map((setting) => setting.key).join(', ')}`;
  return new ConferError('validation_error', `there is no setting "${key}"`, { hint });
}
