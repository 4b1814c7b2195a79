// The programs that stand between a command and the person who runs it.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Host } from './host.js';
import { systemProgram } from './launch.js';
import { type Platform, thisPlatform } from './platform.js';
import { findProgram } from './programs.js';

const CLIPBOARDS: Record<string, string[]> = { pbcopy: [], 'wl-copy': [], xclip: ['-selection', 'clipboard'] };

export function browserCommand(url: string, host: Host, platform: Platform = thisPlatform): string[] {
  if (host.env.BROWSER) return [host.env.BROWSER, url];
  if (platform === 'win32') return [systemProgram('rundll32.exe', host), 'url.dll,FileProtocolHandler', url];
  return [platform === 'darwin' ? 'open' : 'xdg-open', url];
}

/** The command that copies a text, with the bytes for its input. Undefined where the desktop has none. */
export function clipboardCommand(
  text: string,
  host: Host,
  platform: Platform = thisPlatform,
): { argv: string[]; input: Buffer } | undefined {
  // clip takes anything but UTF-16 for the console's old code page.
  if (platform === 'win32') return { argv: [systemProgram('clip.exe', host)], input: Buffer.from(text, 'utf16le') };
  const program = findProgram({ programs: Object.keys(CLIPBOARDS) }, host, platform);
  return program ? { argv: [program, ...(CLIPBOARDS[basename(program)] ?? [])], input: Buffer.from(text) } : undefined;
}

/** Whether the first word of a line for the system's shell, such as the value of `PAGER`, is a program. */
export function canRunLine(line: string, host: Host, platform: Platform = thisPlatform): boolean {
  if (platform !== 'win32') {
    const script = 'eval "set -- $0"; command -v "$1"';
    return spawnSync('/bin/sh', ['-c', script, line], { env: host.env, stdio: 'ignore' }).status === 0;
  }
  const [, quoted, plain = ''] = /^(?:"([^"]*)"|(\S+))/.exec(line) ?? [];
  const name = quoted ?? plain;
  if (/[\\/]/.test(name)) return existsSync(name) || existsSync(`${name}.exe`);
  return findProgram({ programs: [name] }, host, platform) !== undefined;
}
