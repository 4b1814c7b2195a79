import type { Agent, Host } from './host.js';

/**
 * The agent that this process runs inside, and its session where the agent exports one.
 * These variables are inherited, so where several agents have left theirs, none is guessed.
 */
export function callerOf(adapters: readonly Agent[], { env }: Host): { kind: string; id?: string } | undefined {
  const marked = adapters.flatMap(({ kind, integrate }) => {
    const id = (integrate?.sessionVariable && env[integrate.sessionVariable]) || undefined;
    const markers = integrate?.markerVariables.filter((name) => env[name]) ?? [];
    return id || markers.length > 0 ? { kind, id, markers, borrowed: integrate?.borrowedVariables ?? [] } : [];
  });
  const borrowed = marked.flatMap((agent) => agent.borrowed);
  const [only, other] = marked.filter(({ id, markers }) => id || markers.some((name) => !borrowed.includes(name)));
  return only && !other ? { kind: only.kind, id: only.id } : undefined;
}
