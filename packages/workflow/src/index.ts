export { nextOf } from './next.js';
export { type Definition, type Handoff, judge, type Run, replay } from './rules.js';
