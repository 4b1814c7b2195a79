import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makePrivateFolder, replaceFile, shellLine } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import { MEMBER_COMMANDS } from '../handoffs/remedies.js';
import { sha256 } from '../state/ids.js';

/** A folder for members' PATH, whose commands run this very installation, whether or not it is on the user's. */
export function shimFolder({ conferHome, launcher = [] }: WorkflowContext): string {
  const folder = join(conferHome, 'cache', 'bin', sha256(launcher.join()).slice(0, 12));
  makePrivateFolder(folder);
  for (const [name, subcommand] of Object.entries(MEMBER_COMMANDS)) {
    if (existsSync(join(folder, name))) continue;
    replaceFile(join(folder, name), `#!/bin/sh\nexec ${shellLine([...launcher, subcommand])} "$@"\n`, 0o700);
  }
  return folder;
}
