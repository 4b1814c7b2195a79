import type { FlowStatus, MissedStep, StepState } from '@confer/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Code } from '../markdown.js';
import { Badge, type Tone, Waiting } from '../parts.js';
import { useQuery } from '../query.js';

interface Arrow {
  id: string;
  label: string;
  from: string;
  tone: Tone;
  notes: string[];
  /** It has not happened yet. */
  isOpen: boolean;
  order: number;
  payloadId?: string;
}

const LATER = 1e9;

/** What has happened, in its order, and then what is still to come. */
export function Diagram({ session, status }: { session: string; status: FlowStatus }): VNode {
  const [opened, setOpened] = useState<string>();
  const { parties, sequence, extra_steps: extras, missed_steps: findings, mock_role: mock } = status;
  const steps = [...sequence, ...extras].map((row, at) => stepArrow(row, at, parties));
  const arrows = [...steps, ...findings.map(findingArrow)].sort((a, b) => a.order - b.order);
  return (
    <section class="sequence" aria-label="Sequence diagram">
      <div class="parties">
        {parties.map((party) => (
          <div key={party}>
            <b>{party}</b>
            {party === mock ? 'Confer' : 'participant'}
          </div>
        ))}
      </div>
      <ol>
        {arrows.map(({ id, label, from, tone, notes, isOpen, payloadId }) => (
          <li key={id}>
            <button
              type="button"
              class="arrow"
              data-tone={tone}
              data-open={String(isOpen)}
              data-to={from === parties[0] ? 'second' : 'first'}
              title={`From ${from}`}
              disabled={!payloadId}
              aria-expanded={opened === id}
              onClick={() => setOpened(opened === id ? undefined : id)}
            >
              <code>{label}</code>
              {notes.map((note) => (
                <Badge key={note} tone={tone}>
                  {note}
                </Badge>
              ))}
            </button>
            {opened === id && payloadId && <Payload session={session} id={payloadId} />}
          </li>
        ))}
      </ol>
    </section>
  );
}

function stepArrow(
  { key, action, owner, status, index, seq, repeat, payload_ids: ids }: StepState,
  at: number,
  parties: string[],
): Arrow {
  const isForm = action.includes('_FORM');
  const isDone = status === 'COMPLETE';
  const isDue = !isDone && status !== 'WAITING';
  const notes = [
    isForm && 'form',
    index < 0 && 'side channel',
    repeat && `${repeat.done} of ${repeat.of}`,
    isDue && words(status),
  ];
  return {
    id: `step ${at}`,
    label: isForm ? key : action,
    // A form's owner hosts it, and the other party submits it.
    from: isForm ? (parties.find((party) => party !== owner) ?? owner) : owner,
    tone: isDone ? 'good' : isDue ? 'accent' : undefined,
    notes: notes.flatMap((note) => note || []),
    isOpen: !isDone,
    order: isDone ? (seq ?? 0) : LATER * (isDue ? 1 : 2) + at,
    payloadId: ids.at(-1),
  };
}

function findingArrow({ action, owner, sender, code, seq, payload_ids: [payloadId] }: MissedStep): Arrow {
  return {
    id: `finding ${seq}`,
    label: action,
    from: sender ?? owner,
    tone: 'bad',
    notes: [words(code)],
    isOpen: false,
    order: seq ?? 0,
    payloadId,
  };
}

function Payload({ session, id }: { session: string; id: string }): VNode {
  const query = useQuery('flowPayload', {
    session_id: session,
    payload_id: id,
    max_bytes: 200_000,
    redact: true,
    peek: true,
  });
  if (!query.data) return <Waiting query={query} />;
  const { payload, truncated } = query.data;
  return <Code text={truncated ? `${payload}…` : JSON.stringify(payload, null, 2)} language="json" />;
}

function words(code: string): string {
  return code.toLowerCase().replace(/[_-]/g, ' ');
}
