export { setup } from '@confer/setup';
