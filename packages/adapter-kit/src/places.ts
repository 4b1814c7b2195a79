// Where programs keep their files. A place that does not exist costs one `stat`, so those of all systems are given:
// that also finds a home that was copied from another system.
import { join, win32 } from 'node:path';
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

/** The path in a URI such as editors save, of this machine or a remote one. A plain path comes back as it is. */
export function directoryOf(uri: string | undefined): string | undefined {
  const encoded = /^[a-z][a-z\d+.-]+:\/\/[^/]*(\/.*)$/i.exec(uri ?? '')?.[1];
  if (encoded === undefined) return uri || undefined;
  const path = unescapePercents(encoded);
  const isOnDrive = /^\/[a-z]:/i.test(path);
  return isOnDrive ? win32.normalize(path.slice(1)) : path;
}

function unescapePercents(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
