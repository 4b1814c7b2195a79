import type { ClosestSession, SearchHit, Session, Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useChanges } from '../live.js';
import { Marked, Notice, plural, Row, SessionFacts, Waiting } from '../parts.js';
import { useDebounced, useQuery } from '../query.js';
import { link, referenceOf } from '../route.js';

const PAGE = 50;
const SNIPPETS = 3;
const AGES = { '': 'Any time', '1d': 'Past day', '7d': 'Past week', '30d': 'Past month' };
const ROLES = { '': 'Anyone', user: 'User', assistant: 'Agent' };
const EMPTY = { query: '', agent: '', since: '', role: '', project: '', archived: false, tools: false, offset: 0 };

export function Finder({ viewer, chosen }: { viewer: Viewer; chosen?: string }): VNode {
  const [form, setForm] = useState(EMPTY);
  const change = (fields: Partial<typeof EMPTY>): void => setForm({ ...form, offset: 0, ...fields });
  const { query, agent, since, role, project, archived, tools, offset } = useDebounced(form, 140);
  const place = /^([/~]|[a-z]:\\|[^/:]*$)/i.test(project) ? 'project' : 'repository';
  const filter = {
    agent: agent ? [agent] : undefined,
    since: since || undefined,
    [place]: project.trim() || undefined,
    offset,
    limit: PAGE,
  };
  const isSearch = query.trim() !== '';
  const version = useChanges('session');
  const list = useQuery('listSessions', isSearch ? undefined : filter, version);
  const search = useQuery(
    'searchSessions',
    isSearch ? { ...filter, query, tools, role: role || undefined, scope: archived ? 'all' : 'live' } : undefined,
    version,
  );
  const result = search.data ?? list.data;
  const sessions: (Session | SearchHit)[] | undefined = search.data?.hits ?? list.data?.sessions;
  const closest = search.data?.closest ?? [];

  const select = (name: 'agent' | 'since' | 'role', label: string, options: Record<string, string>): VNode => (
    <select aria-label={label} value={form[name]} onChange={(event) => change({ [name]: event.currentTarget.value })}>
      {Object.entries(options).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  const toggle = (name: 'archived' | 'tools', label: string): VNode => (
    <label>
      <input
        type="checkbox"
        checked={form[name]}
        onChange={(event) => change({ [name]: event.currentTarget.checked })}
      />
      {label}
    </label>
  );
  return (
    <>
      <search class="finder">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search all sessions"
          value={form.query}
          onInput={(event) => change({ query: event.currentTarget.value })}
        />
        <div class="filters">
          {select('agent', 'Agent', {
            '': 'All agents',
            ...Object.fromEntries(viewer.agents.map((kind) => [kind, kind])),
          })}
          {select('since', 'Age', AGES)}
          <input
            aria-label="Directory or git remote"
            placeholder="Project or remote"
            value={form.project}
            onInput={(event) => change({ project: event.currentTarget.value })}
          />
          {form.query.trim() && (
            <>
              {select('role', 'Said by', ROLES)}
              {toggle('archived', 'Archived')}
              {viewer.access === 'operator' && toggle('tools', 'Tool output')}
            </>
          )}
        </div>
      </search>
      <div class="scroll">
        {!sessions && (
          <Waiting
            query={isSearch ? search : list}
            text={isSearch ? 'Searching… The first search indexes your history.' : undefined}
          />
        )}
        {sessions?.length === 0 && closest.length === 0 && (
          <Nothing
            searched={search.data?.searchedSessions}
            isFiltered={Boolean(agent || since || project)}
            viewer={viewer}
          />
        )}
        <ul class="rows">
          {sessions?.map((session) => (
            <Result key={session.ref} session={session} chosen={chosen} />
          ))}
        </ul>
        {result && sessions?.length !== 0 && (
          <p class="footnote">
            {offset > 0 && (
              <button type="button" onClick={() => change({ offset: offset - PAGE })}>
                Previous
              </button>
            )}
            <span role="status">{plural('total' in result ? result.total : result.totalSessions, 'session')}</span>
            {result.nextOffset !== null && (
              <button type="button" onClick={() => change({ offset: offset + PAGE })}>
                Next
              </button>
            )}
          </p>
        )}
        {closest.length > 0 && <Closest sessions={closest} chosen={chosen} />}
        {result?.warnings.map((warning) => (
          <p key={warning} class="footnote">
            {warning}
          </p>
        ))}
      </div>
    </>
  );
}

function Closest({ sessions, chosen }: { sessions: ClosestSession[]; chosen?: string }): VNode {
  return (
    <section aria-label="Closest sessions">
      <p class="footnote">Closest sessions: none of these has every word in one message</p>
      <ul class="rows">
        {sessions.map((session) => (
          <Result key={session.ref} session={session} chosen={chosen} />
        ))}
      </ul>
    </section>
  );
}

function Result({ session, chosen }: { session: Session | SearchHit; chosen?: string }): VNode {
  const reference = referenceOf(session);
  const { matches = [], around, missed = [], respelt = [] } = session as Partial<ClosestSession>;
  const best = matches.filter(({ rank, ordinal }) => (rank ?? ordinal) <= SNIPPETS);
  const differences = respelt.map(({ typed, as }) => `Has “${as}” for “${typed}”`);
  if (missed.length > 0) differences.push(`Lacks: ${missed.join(', ')}`);
  const marks = [...new Set(matches.flatMap(({ matched }) => matched))].slice(0, 8);
  return (
    <li>
      <Row
        href={link(['sessions', reference, ...(around ? [around.messageIndex] : [])], marks)}
        title={<Marked text={session.name} marks={marks} />}
        isCurrent={chosen === reference || chosen === session.ref}
      >
        <SessionFacts session={session} />
      </Row>
      {differences.length > 0 && <p class="differences">{differences.join(' · ')}</p>}
      {best.map(({ messageIndex, snippet, matched }) => (
        <a key={messageIndex} class="snippet" href={link(['sessions', reference, messageIndex], marks)}>
          <Marked text={snippet.replace(/\*\*|```\w*|`/g, '')} marks={matched} />
        </a>
      ))}
    </li>
  );
}

function Nothing({ searched, isFiltered, viewer }: { searched?: number; isFiltered: boolean; viewer: Viewer }): VNode {
  if (searched !== undefined) {
    return (
      <Notice title="No matches">
        <p>{plural(searched, 'session')} searched. Try other words, or widen the filters.</p>
      </Notice>
    );
  }
  if (isFiltered) return <Notice title="No session passes these filters" />;
  return (
    <Notice title="No sessions yet">
      {viewer.access === 'operator' ? (
        <p>
          <code>confer doctor</code> shows where Confer looked, and <code>confer open --demo</code> shows a sample.
        </p>
      ) : (
        <p>
          Share a project's sessions with <code>confer push --project .</code>
        </p>
      )}
    </Notice>
  );
}
