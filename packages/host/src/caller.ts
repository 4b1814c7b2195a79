import type { Agent, Host } from './host.js';

/**
 * The agent that this process runs inside, and its session where the agent exports one.
 * These variables are inherited, so where several agents have left theirs, none is guessed.
 */
export function callerOf(adapters: readonly Agent[], { env }: Host): { kind: string; id?: string } | undefined {
  const marked = adapters.flatMap((adapter) => marksOf(adapter, env) ?? []);
  // A fork of an agent also sets that agent's marker, which then shows nothing.
  const borrowed = marked.flatMap((marks) => marks.borrowed);
  const running = marked.filter(({ id, markers }) => id || markers.some((name) => !borrowed.includes(name)));
  const [only] = running;
  return only && running.length === 1 ? { kind: only.kind, id: only.id } : undefined;
}

interface Marks {
  kind: string;
  id: string | undefined;
  markers: readonly string[];
  borrowed: readonly string[];
}

/** Undefined where none of the agent's variables is set. */
function marksOf({ kind, integrate }: Agent, env: Host['env']): Marks | undefined {
  if (!integrate) return undefined;
  const { sessionVariable, markerVariables, borrowedVariables = [] } = integrate;
  const id = (sessionVariable && env[sessionVariable]) || undefined;
  const markers = markerVariables.filter((name) => env[name]);
  return id || markers.length > 0 ? { kind, id, markers, borrowed: borrowedVariables } : undefined;
}
