// Where programs keep their files. A place that does not exist costs one `stat`, so those of all systems are given:
// that also finds a home that was copied from another system.
import { join, resolve, win32 } from 'node:path';
import { attempt } from '@confer/host/errors';
import type { Host } from './host.js';

const URI = /^([a-z][a-z\d+.-]+):\/\/([^/]*)(\/.*)$/i;

/** The path in an environment variable, with `~` expanded, or undefined when the variable is unset or empty. */
export function hostPath({ home, env, cwd = home }: Host, variable: string): string | undefined {
  const value = env[variable]?.trim();
  if (!value) return undefined;
  const expanded = value.replace(/^~(?=$|[\\/])/, () => home);
  return resolve(cwd, expanded);
}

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
  const [, scheme = '', server = '', encoded] = URI.exec(uri ?? '') ?? [];
  if (encoded === undefined) return uri || undefined;
  const path = unescapePercents(encoded);
  const isOnDrive = /^\/[a-z]:/i.test(path);
  if (isOnDrive) return win32.normalize(path.slice(1));
  // In any other scheme the server is a machine that is worked on remotely, and the path is its own.
  const isOnShare = scheme.toLowerCase() === 'file' && !/^(localhost)?$/i.test(server);
  return isOnShare ? win32.normalize(`//${unescapePercents(server)}${path}`) : path;
}

function unescapePercents(text: string): string {
  return attempt(() => decodeURIComponent(text)) ?? text;
}
