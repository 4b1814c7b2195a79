import type * as protocol from '@confer/protocol';

const TOKEN_KEY = 'confer.token';

/** The operations that the page uses, by what they give. */
export interface Results {
  viewer: protocol.Viewer;
  listSessions: protocol.ListOutput;
  searchSessions: protocol.SearchOutput;
  readSession: protocol.ReadOutput;
  usage: protocol.UsageOutput;
  sessionFamily: protocol.Family;
  browseWorkflows: protocol.WorkflowSummaries;
  workflowTimeline: protocol.Timeline;
  listFlowRuns: protocol.FlowRuns;
  flowStatus: protocol.FlowStatus;
  flowPayload: protocol.FlowPayload;
}

export type Failure = protocol.ErrorBody;

export const token = {
  get: (): string => localStorage.getItem(TOKEN_KEY) ?? '',
  set: (value: string): void => localStorage.setItem(TOKEN_KEY, value),
};

export function authorization(): Record<string, string> {
  return { authorization: `Bearer ${token.get().replace(/[^!-~]/g, '')}` };
}

/** Rejects with a `Failure`. */
export async function call<Name extends keyof Results>(
  name: Name,
  input: object,
  signal?: AbortSignal,
): Promise<Results[Name]> {
  const headers = { ...authorization(), 'content-type': 'application/json' };
  const response = await fetch(`v1/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal }).catch(
    () => undefined,
  );
  const body = await response?.json().catch(() => undefined);
  if (response?.ok && body) return body;
  const lost: Failure = {
    code: 'unavailable',
    message: 'the server does not answer',
    hint: 'check that confer serve, or confer open, is still running',
  };
  throw body?.error ?? lost;
}
