export { askSession, planAsk, streamAsk } from './ask.js';
export { briefSession } from './briefing/briefing.js';
export { listSuccessors, prepareHandover } from './briefing/handover.js';
export type { AgentContext, AskContext } from './context.js';
export { askHistory, planAskHistory } from './history/ask.js';
