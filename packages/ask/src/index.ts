export { askSession, planAsk, streamAsk } from './ask.js';
