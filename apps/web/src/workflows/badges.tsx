import type { CheckView } from '@confer/protocol';
import { verdictText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { Badge, type Tone } from '../parts.js';

/** Of workflows, tasks, members and verdicts. Any other state is one of work under way. */
const TONES: Record<string, Tone> = {
  completed: 'good',
  passed: 'good',
  blocked: 'bad',
  crashed: 'bad',
  failed: 'bad',
  stalled: 'bad',
  stale: 'warn',
  'at its usage limit': 'warn',
  'awaiting confirmation': 'warn',
  'executing, waiting for its owner': 'warn',
  dropped: undefined,
  'not started': undefined,
  pending: undefined,
  stopped: undefined,
  waiting: undefined,
};

export function toneOf(state: string): Tone {
  return state in TONES ? TONES[state] : 'accent';
}

export function State({ text }: { text: string }): VNode {
  return <Badge tone={toneOf(text)}>{text}</Badge>;
}

export function Verdict({
  name,
  verdict,
}: {
  name: string;
  verdict: Pick<CheckView, 'status' | 'commit'> | null;
}): VNode | null {
  if (!verdict) return null;
  return (
    <Badge tone={toneOf(verdict.status)}>
      {name} {verdictText(verdict)}
    </Badge>
  );
}
