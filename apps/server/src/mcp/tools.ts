import { flows } from './tools/flows.js';
import { sessions } from './tools/sessions.js';
import type { Tool } from './tools/tool.js';
import { workflows } from './tools/workflows.js';

export const toolSets = ['sessions', 'workflows', 'flows'] as const;
export type ToolSet = (typeof toolSets)[number];

/** What it takes to run a tool's operation, and to fit its result. */
export type ToolCall = Pick<Tool, 'operation' | 'forTheRest' | 'keepsNewest'>;

export const tools: Record<ToolSet, Record<string, Tool>> = { sessions, workflows, flows };

/** The names of the tools in these sets that cost nothing, change nothing and reach no other host. */
export function readOnlyTools(sets: readonly ToolSet[] = toolSets): string[] {
  const all = sets.flatMap((set) => Object.entries(tools[set]));
  return all.filter(([, { effect, reachesOut }]) => effect === 'reads' && !reachesOut).map(([name]) => name);
}
