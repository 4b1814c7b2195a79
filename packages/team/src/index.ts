export { watchChanges } from './changes.js';
export { forgetSessions } from './forget.js';
export { push } from './push/push.js';
export { pushManifest, receivePush } from './pushed/receive.js';
export { maskPushedAgain } from './pushed/remask.js';
export { deleteSession, withdrawSessions } from './pushed/remove.js';
export { localAndPushed, localAndRemote } from './sources/choose.js';
export { pushedSource } from './sources/pushed.js';
export { authenticate, createToken, listTokens, newSecret, revokeToken, viewer } from './tokens.js';
