import type { ListOutput, SearchOutput, Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useChanges } from '../live.js';
import { Footnotes, Notice, Pager, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import type { Route } from '../route.js';
import { Scroll } from '../scroll.js';
import { plural } from '../wording.js';
import { type Choices, choicesIn, choose, Filters } from './filters.js';
import { Results } from './results.js';

const PAGE = 50;
/** A path or a bare name. Anything else is taken for a git remote. */
const DIRECTORY = /^([/~\\]|[a-z]:[\\/]|[^/:]*$)/i;
const NO_FILTERS = { agent: '', since: '', project: '', role: '', mine: '' };

interface Shown {
  choices: Choices;
  viewer: Viewer;
  chosen?: string;
}

export function Finder({ route, viewer, chosen }: { route: Route; viewer: Viewer; chosen?: string }): VNode {
  const choices = choicesIn(route);
  const { q: query, agent, since, role, project, archived, tools, subagents, mine, offset } = choices;
  const filter = {
    agent: agent ? [agent] : undefined,
    since: since || undefined,
    [DIRECTORY.test(project) ? 'project' : 'repository']: project || undefined,
    mine: mine || undefined,
    offset,
    limit: PAGE,
  };
  const searched = { ...filter, query, tools, role: role || undefined, scope: archived ? 'all' : 'live' };
  const version = useChanges('session');
  const list = useQuery('listSessions', query ? undefined : { ...filter, subagents }, version);
  const search = useQuery('searchSessions', query ? searched : undefined, version);
  const shown = { choices, viewer, chosen };
  const rows = list.data?.sessions ?? [...(search.data?.hits ?? []), ...(search.data?.closest ?? [])];
  const hasTeam = viewer.access !== 'operator' || mine || rows.some(({ remote }) => remote);
  return (
    <>
      <Filters route={route} viewer={viewer} hasTeam={hasTeam} />
      <Scroll id={`sessions ${JSON.stringify(choices)}`}>
        {!query && (list.data ? <List {...shown} list={list.data} /> : <Waiting query={list} />)}
        {query && search.data && <Hits {...shown} search={search.data} />}
        {query && !search.data && <Waiting query={search} text="Searching… The first search indexes your history." />}
      </Scroll>
    </>
  );
}

function List({ list, choices, viewer, chosen }: Shown & { list: ListOutput }): VNode {
  const { sessions, total, nextOffset, hiddenSubagents, filteredOut, warnings } = list;
  return (
    <>
      {total === 0 &&
        (filteredOut > 0 ? <Notice title="No session passes these filters" /> : <NoSessions viewer={viewer} />)}
      <Results sessions={sessions} chosen={chosen} />
      <Pager offset={choices.offset} size={PAGE} hasMore={nextOffset !== null}>
        {total > 0 && plural(total, 'session')}
      </Pager>
      {filteredOut > 0 && (
        <LeftOut text={`${plural(filteredOut, 'session')} filtered out`} action="Clear filters" choice={NO_FILTERS} />
      )}
      {hiddenSubagents > 0 && (
        <LeftOut
          text={`${plural(hiddenSubagents, 'sub-agent')} not listed`}
          action="List them"
          choice={{ subagents: '1' }}
        />
      )}
      {choices.subagents && <LeftOut text="Sub-agents are listed" action="Hide them" choice={{ subagents: '' }} />}
      <Footnotes notes={warnings} />
    </>
  );
}

function Hits({ search, choices, viewer, chosen }: Shown & { search: SearchOutput }): VNode {
  const { hits, closest, totalSessions, searchedSessions, nextOffset, warnings } = search;
  const { outOfScope, filteredOut, unreadable, toolText } = search.notSearched;
  const isMiss = totalSessions === 0;
  return (
    <>
      {isMiss && closest.length === 0 && (
        <Notice title="No matches">
          <p>{plural(searchedSessions, 'session')} searched.</p>
        </Notice>
      )}
      <Results sessions={hits} chosen={chosen} />
      <Pager offset={choices.offset} size={PAGE} hasMore={nextOffset !== null}>
        {!isMiss && plural(totalSessions, 'session')}
      </Pager>
      {outOfScope > 0 && (
        <LeftOut
          text={`${plural(outOfScope, 'archived session')} left out`}
          action="Search them"
          choice={{ archived: '1' }}
        />
      )}
      {filteredOut > 0 && (
        <LeftOut text={`${plural(filteredOut, 'session')} filtered out`} action="Clear filters" choice={NO_FILTERS} />
      )}
      {isMiss && choices.role && (
        <LeftOut text="The other side's messages left out" action="Search them" choice={{ role: '' }} />
      )}
      {isMiss && toolText && viewer.access === 'operator' && (
        <LeftOut text="Tool input and output left out" action="Search it" choice={{ tools: '1' }} />
      )}
      {closest.length > 0 && (
        <section class="closest" aria-label="Closest sessions">
          <h2>Closest sessions</h2>
          <p>None of these has every word in one message.</p>
          <Results sessions={closest} chosen={chosen} />
        </section>
      )}
      <Footnotes
        notes={[unreadable > 0 && `${plural(unreadable, 'session')} cannot be read: see confer doctor`, ...warnings]}
      />
    </>
  );
}

function LeftOut({
  text,
  action,
  choice,
}: {
  text: string;
  action: string;
  choice: Parameters<typeof choose>[0];
}): VNode {
  return (
    <p class="footnote">
      {text}
      <button type="button" onClick={() => choose(choice)}>
        {action}
      </button>
    </p>
  );
}

function NoSessions({ viewer }: { viewer: Viewer }): VNode {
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
