import { isForm } from '@confer/flow';
import { groupBy, shorten } from '@confer/host';
import type {
  AboutFlow,
  BuildList,
  FlowCatalog,
  FlowDescription,
  FlowSession,
  FlowSummary,
  InFlowSession,
  SessionFlows,
  Step,
} from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Session } from '../journal/session.js';
import { transact } from '../journal/transact.js';
import type { PlayableFlow } from '../published/flow.js';
import { buildOf, entriesIn, existingPath, loadCatalog, unknownFlow } from './load.js';
import { lacksToPlay, partiesOf, rolesOf } from './runnable.js';

export async function listFlows(context: FlowContext, { folder }: { folder?: string }): Promise<FlowCatalog> {
  const { entries, warnings } = loadCatalog(context, folder ? [existingPath(context, folder)] : undefined);
  const flows = entries.map(({ flow, file }) => ({
    flow_id: flow.id,
    description: flow.description ?? '',
    build: buildOf(flow),
    profile: flow.profile.name,
    parties: partiesOf(flow),
    step_count: flow.sequence.length,
    tags: flow.tags,
    ...rolesOf(flow),
    file,
  }));
  return { flows, warnings };
}

export async function listBuilds(context: FlowContext, input: { domain?: string }): Promise<BuildList> {
  const { entries, warnings } = loadCatalog(context);
  const flows = entries.map(({ flow }) => ({ ...buildOf(flow), parties: partiesOf(flow) }));
  const wanted = flows.filter(({ domain }) => !input.domain || input.domain.toLowerCase() === domain.toLowerCase());
  const builds = [...groupBy(wanted, ({ domain }) => domain)].map(([domain, ofDomain]) => ({
    domain,
    versions: [...groupBy(ofDomain, ({ version }) => version)].map(([version, ofVersion]) => ({
      version,
      usecases: [...new Set(ofVersion.map(({ usecase }) => usecase))],
      parties: [...new Set(ofVersion.flatMap(({ parties }) => parties))],
    })),
  }));
  return { builds, total: builds.length, warnings };
}

export function listSessionFlows(context: FlowContext, { session_id }: InFlowSession): Promise<SessionFlows> {
  return transact(context, session_id, ({ view }) => ({
    session_id,
    build: view.build,
    mock_role: view.mock_role,
    ...summariesFor(context, view),
  }));
}

export function summariesFor(
  context: FlowContext,
  { build, mock_role: role }: FlowSession,
): { flows: FlowSummary[]; total: number; warnings: string[] } {
  const catalog = loadCatalog(context);
  const flows = entriesIn(catalog, build)
    .map(({ flow }) => flow)
    .filter((flow) => partiesOf(flow).includes(role))
    .map((flow) => ({
      flow_id: flow.id,
      description: shorten(flow.description ?? '', 300),
      tags: flow.tags,
      step_count: flow.sequence.length,
      actions: [...new Set(flow.sequence.map(({ type }) => type))],
      mock_steps: flow.sequence.filter(({ owner }) => owner === role).length,
      np_steps: flow.sequence.filter(({ owner }) => owner !== role).length,
      form_steps: flow.sequence.filter(({ type }) => isForm(type)).length,
      has_extra_sequence: flow.extraSequence.length > 0,
      runnable: lacksToPlay(flow, role).length === 0,
    }));
  return { flows, total: flows.length, warnings: catalog.warnings };
}

export function describeFlow(context: FlowContext, { session_id, flow_id }: AboutFlow): Promise<FlowDescription> {
  return transact(context, session_id, (session) => {
    const flow = flowFor(context, session, flow_id);
    const role = session.view.mock_role;
    const described = ({ key, type, owner, pair, unsolicited, description, label, expect, repeat, input }: Step) => ({
      key,
      type,
      owner,
      actor: owner === role ? ('mock' as const) : ('np' as const),
      pair: pair ?? null,
      unsolicited: unsolicited ?? false,
      description,
      label,
      expect,
      repeat,
      inputs: input,
    });
    return {
      flow_id,
      description: flow.description ?? '',
      tags: flow.tags,
      mock_role: role,
      step_count: flow.sequence.length,
      sequence: flow.sequence.map(described),
      extra_sequence: flow.extraSequence.map(described),
    };
  });
}

/** The definition that the session's run has pinned, or else the catalog's. */
export function flowFor(context: FlowContext, { runs, view }: Session, id: string): PlayableFlow {
  const pinned = runs.get(id)?.flow;
  if (pinned) return pinned;
  const catalog = loadCatalog(context);
  const entries = entriesIn(catalog, view.build).filter(({ flow }) => partiesOf(flow).includes(view.mock_role));
  const entry = entries.find(({ flow }) => flow.id === id);
  if (entry) return entry.load();
  throw unknownFlow(id, entries, catalog.warnings);
}
