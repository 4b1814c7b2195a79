import type { Context, LocalSource, SessionSource } from '@confer/sessions';
import { hasServer } from '@confer/team/has-server';

/** The one place that decides which sessions a caller sees. A plain command loads none of the team's code. */
export async function chooseSource(context: Context, local: () => LocalSource): Promise<SessionSource> {
  const readsServer = hasServer(context);
  if (!readsServer && !context.isRemote) return local();

  const { localAndPushed, localAndRemote, pushedSource } = await import('./groups/team.js');
  if (context.visitor) return pushedSource(context);
  return readsServer ? localAndRemote(context, local()) : localAndPushed(context, local());
}
