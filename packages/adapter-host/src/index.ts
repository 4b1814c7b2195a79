export { type Loaded, loadAdapters } from './load.js';
export { addAdapter, checkAdapters, listAdapters, removeAdapter } from './manage.js';
