// Reads definitions and inputs from files.
import { existsSync, readFileSync, statSync } from 'node:fs';
import type { Fault } from '@confer/flow';
import { decodeText, MAX_NESTING, messageOf, reasonOf } from '@confer/host';
import { ConferError, type PlacedFault } from '@confer/protocol';
import { describeFault } from '@confer/protocol/internal';
import { CORE_SCHEMA, load, Type, YAMLException } from 'js-yaml';
import { limits } from '../limits.js';
import { type Document, DocumentError, parseText, placeFinder } from './parse.js';

/** The default schema would turn timestamps into dates. */
const YAML_WITH_MERGES = CORE_SCHEMA.extend({
  implicit: [new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })],
});

export function readDocument(file: string): Document {
  return parseText(readText(file), file);
}

/** For ONDC's files, which a program wrote. This parser is ten times as fast, and knows no places. */
export function readLargeYaml(file: string): unknown {
  const text = readText(file);
  let value: unknown;
  try {
    value = load(text, { schema: YAML_WITH_MERGES });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw new DocumentError(file, messageOf(error));
    const place = error.mark && { line: error.mark.line + 1, column: error.mark.column + 1 };
    throw new DocumentError(file, `is not valid YAML: ${error.reason}`, place);
  }
  if (value === undefined) throw new DocumentError(file, 'is empty');
  if (valuesLeft(value, limits.payloadValues, MAX_NESTING) >= 0) return value;
  throw new DocumentError(
    file,
    `holds over ${limits.payloadValues} values, or is nested more than ${MAX_NESTING} levels deep`,
  );
}

/** Counts down, and stops below 0. A few aliases can stand for more values than could ever be counted. */
function valuesLeft(value: unknown, allowed: number, depthLeft: number): number {
  if (typeof value !== 'object' || value === null) return allowed - 1;
  let left = depthLeft === 0 ? -1 : allowed - 1;
  for (const inner of Object.values(value)) {
    if (left < 0) break;
    left = valuesLeft(inner, left, depthLeft - 1);
  }
  return left;
}

/** Reads the file again, and only for a fault. */
export function placeFaults(file: string, faults: readonly Fault[]): PlacedFault[] {
  if (faults.length === 0) return [];
  const placeOf = placeFinder(readText(file), file);
  return faults.map(({ severity, path, message }) => ({
    severity,
    file,
    ...placeOf(path),
    path: path.join('.'),
    message,
  }));
}

/** Any other error is thrown again. */
export function faultOf(error: unknown): PlacedFault {
  if (!(error instanceof DocumentError)) throw error;
  return { severity: 'error', file: error.source, ...error.place, path: '', message: error.fault };
}

/** One error says that a file cannot be used. `flow check` shows the rest. */
export function firstErrorOfEachFile(faults: readonly PlacedFault[]): PlacedFault[] {
  const errors = faults.filter(({ severity }) => severity === 'error');
  return errors.filter(({ file }, at) => file !== errors[at - 1]?.file);
}

export function invalidDefinition(faults: readonly PlacedFault[]): ConferError {
  return new ConferError('invalid_config', faults.slice(0, 5).map(describeFault).join('\n'));
}

/** Changes whenever the file does. */
export function stampOf(file: string): string {
  const stats = existsSync(file) ? statSync(file) : undefined;
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

function readText(file: string): string {
  try {
    if (statSync(file).size <= limits.documentBytes) return decodeText(readFileSync(file), 'exact');
  } catch (error) {
    throw new DocumentError(file, `cannot be read: ${reasonOf(error)}`);
  }
  throw new DocumentError(file, `is over ${limits.documentBytes / 2 ** 20} MiB`);
}
