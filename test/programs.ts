// Programs and processes for tests, without links, /proc or fixed paths, none of which every platform has.
import { spawnSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram, shellLine } from '../packages/host/src/index.js';
import { scratchFolder } from './scratch.js';

export const isWindows = process.platform === 'win32';

/** A tool of this machine, such as git or tmux. Undefined where it is not installed. Never use it for an agent. */
export function systemProgram(name) {
  return findProgram({ programs: [name] }, { home: '', env: process.env });
}

/** Puts a tool of this machine on a test's own PATH. */
export function addProgram(bin, name, program = systemProgram(name)) {
  if (!program) throw new Error(`this test needs ${name}, which is not on PATH`);
  if (isWindows) writeFileSync(join(bin, `${name}.cmd`), `@"${program}" %*\r\n`);
  else writeFileSync(join(bin, name), `#!/bin/sh\nexec ${shellLine([program])} "$@"\n`, { mode: 0o755 });
}

/** A PATH that has this tool and nothing else. */
export function pathWith(name) {
  const bin = scratchFolder();
  addProgram(bin, name);
  return bin;
}

/** Puts a command, written in CommonJS, on a test's own PATH. */
export function addScript(bin, name, source) {
  writeFileSync(join(bin, name), `#!${process.execPath}\n${source}\n`, { mode: 0o755 });
  if (isWindows) writeFileSync(join(bin, `${name}.cmd`), `@"${process.execPath}" "%~dp0${name}" %*\r\n`);
}

/** `addScript`, for a command that is in a file. */
export function addScriptFile(bin, name, file) {
  addScript(bin, name, `require(${JSON.stringify(file)});`);
}

/** On Windows it is a junction, which any user may make. */
export function linkFolder(target, path) {
  symlinkSync(target, path, 'junction');
}

/** For a test whose subject is a link. It is skipped where this user cannot make one. */
export function linkOrSkip({ skip }, target, path) {
  try {
    symlinkSync(target, path);
  } catch (error) {
    skip(isWindows, `needs the right to make links in ${dirname(path)}`);
    throw error;
  }
}

/** A process that has ended counts as dead, also while nobody has collected its exit code. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
  } catch {
    return false;
  }
  return isWindows || processes().some((entry) => entry.pid === Number(pid) && !entry.state.startsWith('Z'));
}

export function childrenOf(pid) {
  return processes().flatMap((entry) => (entry.parent === pid ? entry.pid : []));
}

function processes() {
  const { stdout, error } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'stat='], { encoding: 'utf8' });
  if (error) throw error;
  const rows = stdout.trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .map(([pid, parent, state]) => ({ pid: +pid, parent: +parent, state }));
}
