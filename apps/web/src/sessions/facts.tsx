import { projectName } from '@confer/host/pure';
import type { Session } from '@confer/protocol';
import type { VNode } from 'preact';
import { Badge } from '../parts.js';
import { Time } from '../time.js';

export function SessionFacts({ session, isLong }: { session: Session; isLong?: boolean }): VNode {
  const { kind, cwd, branch, remote, owner, machine, archived, kept, relation, updatedAt, stopped } = session;
  return (
    <>
      <Badge tone="accent">{kind}</Badge>
      {relation && !isLong && <Badge>{relation === 'subagent' ? 'sub-agent' : relation}</Badge>}
      {archived && <Badge>archived</Badge>}
      {kept && <Badge tone="warn">kept</Badge>}
      {stopped && <Badge tone="warn">{stopped.reason === 'limit' ? 'hit a limit' : 'ended on an error'}</Badge>}
      {cwd && (
        <span class="folder" title={cwd}>
          {isLong ? cwd : projectName(cwd)}
        </span>
      )}
      {branch && isLong && <span>on {branch}</span>}
      {remote && (
        <span>
          {owner} on {machine}
        </span>
      )}
      <Time at={updatedAt} />
    </>
  );
}
