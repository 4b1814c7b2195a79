export { addAdapter, checkAdapters, listAdapters, loadAdapters, removeAdapter } from '@confer/adapter-host';
