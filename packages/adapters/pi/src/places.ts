import { isAbsolute, join } from 'node:path';
import { type Host, hostPath, parseObject, readTextFile } from '@confer/adapter-kit';

export function agentFolder(host: Host): string {
  return hostPath(host, 'PI_CODING_AGENT_DIR') ?? join(host.home, '.pi', 'agent');
}

export function roots(host: Host): string[] {
  const setting = parseObject(readTextFile(join(agentFolder(host), 'settings.json')) ?? '{}')?.sessionDir;
  const configured = typeof setting === 'string' ? setting.replace(/^~(?=$|[\\/])/, () => host.home) : '';
  const flat = hostPath(host, 'PI_CODING_AGENT_SESSION_DIR');
  // A relative setting means another folder in each project, and cannot be followed from here.
  return [
    ...(flat ? [flat] : []),
    ...(isAbsolute(configured) ? [configured] : []),
    join(agentFolder(host), 'sessions'),
  ];
}
