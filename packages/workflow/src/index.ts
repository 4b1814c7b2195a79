export { nextOf } from './rules/next.js';
export { type Definition, type Handoff, judge, type Run, replay } from './rules/rules.js';
