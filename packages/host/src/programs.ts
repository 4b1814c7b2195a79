import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Agent, Host } from './host.js';

/** The agent's executable on PATH. Relative entries are passed over: nothing is run because of the current directory. */
export function findProgram({ programs = [] }: { programs?: readonly string[] }, { env }: Host): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute);
  const endings = env.PATHEXT?.split(';') ?? [''];
  return programs
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find(isExecutable);
}

/** The user's environment for an agent that Confer starts: without the outer session's identity, or Confer's secrets. */
export function agentEnvironment(adapters: readonly Agent[], { home, env }: Host): Record<string, string> {
  const markers = new Set(
    adapters.flatMap(({ integrate }) => [integrate?.sessionVariable, ...(integrate?.markerVariables ?? [])]),
  );
  const isInherited = (name: string): boolean =>
    !markers.has(name) && !/^(VLX_|CONFER_(SESSION_|(SERVE_)?TOKEN$|(DATABASE_)?URL$))/.test(name);
  const inherited = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && isInherited(name) ? [[name, value]] : [],
  );
  return { HOME: home, ...Object.fromEntries(inherited) };
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
