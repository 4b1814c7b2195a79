export {
  authenticate,
  createToken,
  forgetSessions,
  listTokens,
  localAndPushed,
  localAndRemote,
  maskPushedAgain,
  push,
  pushedSource,
  revokeToken,
  viewer,
  watchChanges,
} from '@confer/team';
