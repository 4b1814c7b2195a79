import { projectName } from '@confer/host/pure';
import type { Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useChanges } from '../live.js';
import { Select } from '../parts.js';
import { useQuery } from '../query.js';
import { numberIn, type Route, setParams } from '../route.js';

const TYPING_PAUSE_MS = 140;
const PROJECTS_SETTLE_MS = 10_000;
const AGES = { '': 'Any time', '1d': 'Past day', '7d': 'Past week', '30d': 'Past month' };
const ROLES = { '': 'Anyone', user: 'User', assistant: 'Agent' };
/** The choice that opens a field. No directory can have this name. */
const OTHER = '\0';

/** What the address says of the list. */
export type Choices = Record<'q' | 'agent' | 'since' | 'role' | 'project', string> &
  Record<'archived' | 'tools' | 'subagents' | 'mine', boolean> & { offset: number };

export function choicesIn({ params }: Route): Choices {
  const text = (name: string): string => params.get(name)?.trim() ?? '';
  return {
    q: text('q'),
    agent: text('agent'),
    since: text('since'),
    role: text('role'),
    project: text('project'),
    archived: params.has('archived'),
    tools: params.has('tools'),
    subagents: params.has('subagents'),
    mine: params.has('mine'),
    offset: numberIn(params, 'offset') ?? 0,
  };
}

/** Any other choice starts the list at its top. */
export function choose(changed: Partial<Record<keyof Choices, string>>): void {
  setParams({ ...changed, offset: 0 });
}

/** With `hasTeam`, others' sessions may be among those shown. */
export function Filters({ route, viewer, hasTeam }: { route: Route; viewer: Viewer; hasTeam: boolean }): VNode {
  const choices = choicesIn(route);
  const [isTypingProject, setTypingProject] = useState(false);
  const known = useQuery('listProjects', {}, useChanges('session', undefined, PROJECTS_SETTLE_MS)).data?.projects ?? [];
  const projects = labelsOf(choices.project && !isTypingProject ? [...known, choices.project] : known);
  const agents = Object.fromEntries(viewer.agents.toSorted().map((kind) => [kind, kind]));

  function chooseProject(project: string): void {
    setTypingProject(project === OTHER);
    choose({ project: project === OTHER ? '' : project });
  }
  const toggle = (name: 'archived' | 'tools' | 'mine', label: string): VNode => (
    <label>
      <input
        type="checkbox"
        checked={choices[name]}
        onChange={(event) => choose({ [name]: event.currentTarget.checked ? '1' : '' })}
      />
      {label}
    </label>
  );
  return (
    <search class="finder">
      <Field route={route} name="q" label="Search" hint="Search all sessions" />
      <div class="filters">
        <Select
          label="Agent"
          value={choices.agent}
          options={{ '': 'All agents', ...agents }}
          onChange={(agent) => choose({ agent })}
        />
        <Select label="Age" value={choices.since} options={AGES} onChange={(since) => choose({ since })} />
        <Select
          label="Project"
          value={isTypingProject ? OTHER : choices.project}
          options={{ '': 'All projects', ...projects, [OTHER]: 'Other…' }}
          onChange={chooseProject}
        />
        {hasTeam && toggle('mine', 'Mine')}
        {choices.q && (
          <>
            <Select label="Said by" value={choices.role} options={ROLES} onChange={(role) => choose({ role })} />
            {toggle('archived', 'Archived')}
            {viewer.access === 'operator' && toggle('tools', 'Tool output')}
          </>
        )}
      </div>
      {isTypingProject && (
        <Field route={route} name="project" label="Directory or git remote" hint="A name, a path or a git remote" />
      )}
    </search>
  );
}

/** What is typed goes into the address after a pause. */
function Field({
  route,
  name,
  label,
  hint,
}: {
  route: Route;
  name: 'q' | 'project';
  label: string;
  hint: string;
}): VNode {
  const field = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (field.current) field.current.value = route.params.get(name) ?? '';
    return () => clearTimeout(timer.current);
  }, [route.entry]);

  function onInput(): void {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => choose({ [name]: field.current?.value }), TYPING_PAUSE_MS);
  }
  const common = { ref: field, 'aria-label': label, placeholder: hint, onInput };
  return name === 'q' ? <input type="search" {...common} /> : <input type="text" {...common} />;
}

/** By directory, in the order of the labels. Where two have one name, the paths tell them apart. */
function labelsOf(directories: string[]): Record<string, string> {
  const distinct = [...new Set(directories)];
  const names = distinct.map(projectName);
  const labelled = distinct.map((directory): [string, string] => {
    const name = projectName(directory);
    return [directory, names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${directory})`];
  });
  return Object.fromEntries(labelled.sort(([, a], [, b]) => a.localeCompare(b)));
}
