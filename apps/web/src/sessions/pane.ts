import type { ReadOutput } from '@confer/protocol';
import type { Route } from '../route.js';

/** What each of a session's tabs is given. */
export interface PaneProps {
  session: ReadOutput;
  reference: string;
  route: Route;
}
