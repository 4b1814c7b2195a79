import type { Loaded } from '@confer/adapter-host';
import type { FlowContext } from '@confer/flow-runner';
import type { Context as SessionsContext } from '@confer/sessions';
import type { WorkflowContext } from '@confer/workflow/internal';

/** What every operation is given. */
export type Context = SessionsContext & WorkflowContext & FlowContext & { thirdParty: readonly Loaded[] };
