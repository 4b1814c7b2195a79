export { askSession, planAsk, streamAsk } from './ask.js';
export { briefSession } from './briefing/briefing.js';
export { prepareHandover } from './briefing/handover.js';
