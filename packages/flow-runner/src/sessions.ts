import { randomUUID } from 'node:crypto';
import {
  ConferError,
  type CreatedFlowSession,
  type CreateFlowSessionInput,
  type FlowSession,
  type FlowSessionOutput,
  type InFlowSession,
} from '@confer/protocol';
import { summariesFor } from './catalog/describe.js';
import { buildName, buildOf, loadCatalog } from './catalog/load.js';
import type { FlowContext } from './context.js';
import { arm } from './journal/expectations.js';
import { openSession, transact, withEvents } from './journal/transact.js';
import { limits } from './limits.js';
import type { Outline } from './published/flow.js';
import { openReceiver } from './receiver/listeners.js';
import { endpointOf } from './receiver/urls.js';

export async function createFlowSession(
  context: FlowContext,
  input: CreateFlowSessionInput,
): Promise<CreatedFlowSession> {
  const { entries, warnings } = loadCatalog(context);
  const flows = entries.map(({ flow }) => flow);
  const inBuild = flows.filter((flow) => buildName(buildOf(flow)).toLowerCase() === buildName(input).toLowerCase());
  const flow =
    inBuild.find(({ profile }) => profile.parties.some(({ name }) => name === input.np_type.toUpperCase())) ??
    inBuild[0];
  if (!flow) {
    const builds = [...new Set(flows.map((known) => buildName(buildOf(known))))].slice(0, 50);
    throw new ConferError(
      'validation_error',
      `there is no build "${buildName(input)}"; as domain, version and usecase, the builds are: ${builds.join('; ')}`,
      {
        hint: ['add folders of definitions with `confer config set flows.folders <dir>`', ...warnings].join('; '),
      },
    );
  }
  const session = await newSession(context, flow, input);
  return { session, ...summariesFor(context, session) };
}

/** A session in the build, and on the profile, of `flow`. Its receiver is listening when this returns. */
export async function newSession(
  context: FlowContext,
  flow: Outline,
  input: Omit<CreateFlowSessionInput, 'domain' | 'version' | 'usecase'>,
  { address, isDemo }: { address?: string; isDemo?: boolean } = {},
): Promise<FlowSession> {
  const { profile } = flow;
  const type = input.np_type.toUpperCase();
  const [mock, other] = profile.parties.filter(({ name }) => name !== type);
  if (!mock || other) {
    throw new ConferError(
      'validation_error',
      `np_type must be ${mock?.name} or ${other?.name}, not "${input.np_type}"`,
    );
  }
  const { baseUrl: own, listen } = await openReceiver(context, address);
  const baseUrl = input.receiver_public_url?.replace(/\/+$/, '') ?? own;
  const endpoint = endpointOf(buildOf(flow), mock.segment);
  const { interaction_mode: mode = 'llm_auto', auto_advance = mode === 'llm_auto', subscriber_id } = input;
  const now = context.now();
  const view: FlowSession = {
    session_id: randomUUID(),
    created_at: now.toISOString(),
    expires_at: new Date(now.getTime() + limits.sessionMs).toISOString(),
    np: { subscriber_url: input.subscriber_url.replace(/\/+$/, ''), subscriber_id, type },
    mock_role: mock.name,
    mock_subscriber_id: input.mock_subscriber_id,
    city: input.city,
    build: buildOf(flow),
    interaction_mode: mode,
    auto_advance,
    callback_url: `${baseUrl}/${endpoint}`,
  };
  await openSession(context, {
    view,
    profile,
    baseUrl,
    listen,
    owner: context.user,
    tellsEnding: true,
    isPublished: flow.published ? true : undefined,
    isDemo,
  });
  await arm(context, endpoint, { sessionId: view.session_id });
  return view;
}

export async function getFlowSession(
  context: FlowContext,
  { session_id, peek }: InFlowSession & { peek?: boolean },
): Promise<FlowSessionOutput> {
  const result = await transact(context, session_id, ({ view }) => ({ session: view }));
  return peek ? result : withEvents(context, session_id, result);
}
