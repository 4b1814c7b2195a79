import type { FlowStatus } from '@confer/protocol';
import type { VNode } from 'preact';
import { useKept } from '../kept.js';
import { Badge } from '../parts.js';
import { type Arrow, arrowsOf } from './arrows.js';
import { Payloads } from './payloads.js';

export function Diagram({ id, session, status }: { id: string; session: string; status: FlowStatus }): VNode {
  const { parties, mock_role: mock } = status;
  const isMockFirst = parties[0] === mock;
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
        {arrowsOf(status).map((arrow) => (
          <Row
            key={arrow.key}
            id={`${id} ${arrow.key}`}
            {...{ session, arrow }}
            isFromFirst={arrow.isOutbound === isMockFirst}
          />
        ))}
      </ol>
    </section>
  );
}

function Row({
  id,
  session,
  arrow,
  isFromFirst,
}: {
  id: string;
  session: string;
  arrow: Arrow;
  isFromFirst: boolean;
}): VNode {
  const { label, tone, notes, isOutbound, call } = arrow;
  const [isOpen, setOpen] = useKept(`open ${id}`, false);
  return (
    <li>
      <button
        type="button"
        class="arrow"
        data-tone={tone}
        data-pending={String(!call)}
        data-to={isFromFirst ? 'second' : 'first'}
        title={isOutbound ? 'From Confer' : 'From the participant'}
        disabled={!call}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {call?.seq !== undefined && <small>#{call.seq}</small>}
        <code>{label}</code>
        {notes.filter(Boolean).map((note) => (
          <Badge key={note} tone={tone}>
            {note}
          </Badge>
        ))}
      </button>
      {isOpen && call && <Payloads id={id} session={session} call={call} />}
    </li>
  );
}
