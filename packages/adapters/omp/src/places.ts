import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Host, hostPath } from '@confer/adapter-kit';

export function roots(host: Host): string[] {
  const dataHome = hostPath(host, 'XDG_DATA_HOME');
  const migrated = dataHome && existsSync(join(dataHome, 'omp')) ? [join(dataHome, 'omp')] : [];
  const flat = hostPath(host, 'PI_CODING_AGENT_SESSION_DIR');
  return [
    ...migrated,
    agentFolder(host),
    ...(flat ? [flat] : []),
    // Every profile is read, since `--profile` selects one without leaving a variable behind.
    ...migrated.flatMap(profilesIn),
    ...profilesIn(configFolder(host)).map((profile) => join(profile, 'agent')),
  ];
}

export function agentFolder(host: Host): string {
  return hostPath(host, 'PI_CODING_AGENT_DIR') ?? join(configFolder(host), 'agent');
}

function configFolder({ home, env }: Host): string {
  return join(home, env.PI_CONFIG_DIR || '.omp');
}

function profilesIn(folder: string): string[] {
  const profiles = join(folder, 'profiles');
  try {
    return readdirSync(profiles).map((name) => join(profiles, name));
  } catch {
    return [];
  }
}
