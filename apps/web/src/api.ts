import type * as protocol from '@confer/protocol';
import { token } from './token.js';

/** The operations that the page uses, by what they give. */
export interface Results {
  viewer: protocol.Viewer;
  listSessions: protocol.ListOutput;
  listProjects: protocol.ProjectList;
  searchSessions: protocol.SearchOutput;
  readSession: protocol.ReadOutput;
  listPrompts: protocol.PromptList;
  listCalls: protocol.CallList;
  usage: protocol.UsageOutput;
  sessionFamily: protocol.Family;
  browseWorkflows: protocol.WorkflowSummaries;
  workflowTimeline: protocol.Timeline;
  workflowDiff: protocol.WorkflowDiff;
  listFlowRuns: protocol.FlowRuns;
  flowStatus: protocol.FlowStatus;
  flowPayload: protocol.FlowPayload;
}

export type Failure = protocol.ErrorBody;

const NO_ANSWER: Failure = {
  code: 'unavailable',
  message: 'the server does not answer',
  hint: 'check that `confer serve`, or `confer open`, is still running',
};

/** Every request goes through here, so that any refusal of the token signs the page out. */
export async function request(route: string, init: RequestInit, secret = token.get()): Promise<Response> {
  const headers = { authorization: `Bearer ${secret.replace(/[^!-~]/g, '')}`, 'content-type': 'application/json' };
  const response = await fetch(`v1/${route}`, { ...init, headers });
  if (response.status === 401) token.refuse(secret);
  return response;
}

/** Rejects with a `Failure`. */
export async function call<Name extends keyof Results>(
  name: Name,
  input: object,
  { signal, secret }: { signal?: AbortSignal; secret?: string } = {},
): Promise<Results[Name]> {
  const init = { method: 'POST', body: JSON.stringify(input), signal };
  const response = await request(name, init, secret).catch(() => undefined);
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  throw body?.error ?? NO_ANSWER;
}
