import type { Loaded } from '@confer/adapter-host';
import type { FlowContext } from '@confer/flow-runner';
import type { Context as SessionsContext } from '@confer/sessions';

/** What every operation is given. */
export type Context = SessionsContext & FlowContext & { thirdParty: readonly Loaded[] };
