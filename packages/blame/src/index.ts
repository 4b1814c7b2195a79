export { blame } from './blame.js';
