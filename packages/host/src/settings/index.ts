export { readConfig } from './file.js';
export { listSettings, saveSetting } from './settings.js';
