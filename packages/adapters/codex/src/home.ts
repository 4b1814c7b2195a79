import { join } from 'node:path';
import { type Host, hostPath } from '@confer/adapter-kit';

/** codex starts a server with hardly any of the environment, unless it is told the names. */
export const PASSED_ON = [
  'CONFER_HOME',
  'XDG_DATA_HOME',
  'CODEX_HOME',
  'CONFER_URL',
  'CONFER_TOKEN',
  'CONFER_SESSION_ID',
  'CONFER_SESSION_PROOF',
];

export const homeOf = (host: Host): string => hostPath(host, 'CODEX_HOME') ?? join(host.home, '.codex');
