// Where programs keep their files. A place that does not exist costs one `stat`, so those of all systems are given:
// that also finds a home that was copied from another system.
import { join } from 'node:path';
import type { Host } from './adapter.js';
import { hostPath } from './files/walk.js';

/** `$XDG_DATA_HOME/<name>`, by default below `~/.local/share`. */
export function dataFolder(host: Host, ...names: string[]): string {
  return join(hostPath(host, 'XDG_DATA_HOME') ?? join(host.home, '.local', 'share'), ...names);
}

/** `$XDG_CONFIG_HOME/<name>`, by default below `~/.config`. */
export function configFolder(host: Host, ...names: string[]): string {
  return join(hostPath(host, 'XDG_CONFIG_HOME') ?? join(host.home, '.config'), ...names);
}

/** The folders of a desktop application, such as VS Code, on Linux, macOS and Windows. */
export function applicationFolders(host: Host, ...names: string[]): string[] {
  return [
    configFolder(host, ...names),
    join(host.home, 'Library', 'Application Support', ...names),
    join(hostPath(host, 'APPDATA') ?? join(host.home, 'AppData', 'Roaming'), ...names),
  ];
}
