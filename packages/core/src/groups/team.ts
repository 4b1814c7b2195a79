import type { Changes, ChangesInput } from '@confer/protocol';
import { watchChanges as watchFeed } from '@confer/team';
import type { Context } from '../context.js';

export {
  authenticate,
  createToken,
  excludedAndShared,
  forgetSessions,
  listTokens,
  localAndPushed,
  localAndRemote,
  login,
  logout,
  lookElsewhere,
  maskPushedAgain,
  push,
  pushedSource,
  pushedStorage,
  revokeToken,
  serverReport,
  viewer,
} from '@confer/team';

export function watchChanges(context: Context, input: ChangesInput): Promise<Changes> {
  const stalledTrees = async (): Promise<string[]> => (await import('./workflow.js')).listStalledTrees(context);
  return watchFeed({ ...context, stalledTrees }, input);
}
