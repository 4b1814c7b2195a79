import type { FlowStatus } from '@confer/protocol';
import type { VNode } from 'preact';
import { Badge } from '../parts.js';
import { inWords } from '../wording.js';

type Run = Pick<FlowStatus, 'flow_status' | 'passed' | 'abandoned'> & { ended?: { reason: string } };

export function Verdict({ run: { flow_status: status, passed, ended, abandoned } }: { run: Run }): VNode {
  if (passed) return <Badge tone="good">passed</Badge>;
  if (ended) return <Badge tone="bad">ended: {inWords(ended.reason)}</Badge>;
  if (abandoned) return <Badge>abandoned</Badge>;
  if (status === 'COMPLETE') return <Badge tone="warn">complete, not passed</Badge>;
  return <Badge tone={status === 'BLOCKED' ? 'bad' : 'accent'}>{inWords(status)}</Badge>;
}
