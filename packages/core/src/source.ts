import type { Context, LocalSource, SessionSource } from '@confer/sessions';

/** The one place that decides which sessions a caller sees. A plain command loads none of the team's code. */
export async function chooseSource(context: Context, local: () => LocalSource): Promise<SessionSource> {
  const hasServer = Boolean(context.host.env.CONFER_URL?.trim());
  if (!hasServer && !context.isRemote) return local();

  const { localAndPushed, localAndRemote, pushedSource } = await import('./groups/team.js');
  if (context.visitor) return pushedSource(context);
  return hasServer ? localAndRemote(context, local()) : localAndPushed(context, local());
}
