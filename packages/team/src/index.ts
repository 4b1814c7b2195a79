export { watchChanges } from './changes.js';
export { elsewhereFor } from './elsewhere.js';
export { forgetSessions } from './forget.js';
export { push } from './push/push.js';
export { authenticate, createToken, listTokens, newSecret, revokeToken, viewer } from './tokens.js';
