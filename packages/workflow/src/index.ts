export { nextOf } from './rules/next.js';
export { replay } from './rules/replay.js';
export { judge } from './rules/rules.js';
export type { Definition, Handoff, Run } from './rules/run.js';
