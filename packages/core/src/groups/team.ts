export {
  authenticate,
  createToken,
  elsewhereFor,
  forgetSessions,
  listTokens,
  push,
  revokeToken,
  viewer,
  watchChanges,
} from '@confer/team';
