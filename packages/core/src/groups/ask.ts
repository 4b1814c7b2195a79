export { askSession, planAsk, streamAsk } from '@confer/ask';
