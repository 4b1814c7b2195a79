import { tmpdir } from 'node:os';
import type { Agent, Host } from './host.js';
import { type Platform, thisPlatform } from './platform.js';

export type Environment = Record<string, string>;

const CONFERS_OWN = /^(VLX_|CONFER_(SESSION_|(SERVE_)?TOKEN$|(DATABASE_)?URL$))/;

/**
 * The user's variables, for a program that Confer starts. Windows ignores the case of their names and spells one
 * `Path`, while a plain object does not ignore it. So there, all names come in upper case.
 */
export function userEnvironment({ home, env }: Host, platform: Platform = thisPlatform): Environment {
  const isWindows = platform === 'win32';
  const variables: Environment = isWindows ? { USERPROFILE: home } : { HOME: home };
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined) variables[isWindows ? name.toUpperCase() : name] = value;
  }
  return variables;
}

/** `userEnvironment` for an agent: without the outer session's identity, or Confer's secrets. */
export function agentEnvironment(
  adapters: readonly Agent[],
  host: Host,
  platform: Platform = thisPlatform,
): Environment {
  const markers = new Set(
    adapters.flatMap(({ integrate }) => [integrate?.sessionVariable, ...(integrate?.markerVariables ?? [])]),
  );
  const isInherited = (name: string): boolean => !markers.has(name) && !CONFERS_OWN.test(name);
  return Object.fromEntries(Object.entries(userEnvironment(host, platform)).filter(([name]) => isInherited(name)));
}

/** Where temporary files go. `TMPDIR` counts on Windows too, so that one piece of advice holds everywhere. */
export function temporaryRoot(host: Host, platform: Platform = thisPlatform): string {
  const env = userEnvironment(host, platform);
  const named = temporaryNames(platform).map((name) => env[name]);
  return named.find(Boolean) ?? tmpdir();
}

/** The variables that make a program keep its temporary files in this folder. */
export function temporaryVariables(folder: string, platform: Platform = thisPlatform): Environment {
  return Object.fromEntries(temporaryNames(platform).map((name) => [name, folder]));
}

function temporaryNames(platform: Platform): string[] {
  return platform === 'win32' ? ['TMPDIR', 'TEMP', 'TMP'] : ['TMPDIR'];
}
