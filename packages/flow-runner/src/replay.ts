import { parseFlow, project } from '@confer/flow';
import { isObject, validate } from '@confer/host';
import { ConferError, flowLogSchema, type Projection } from '@confer/protocol';
import { parseText } from './catalog/parse.js';
import type { FlowContext } from './context.js';

/** The status that a definition and a log give. Nothing is read or stored. */
export async function replayFlow(
  _: FlowContext,
  { text, source = 'the input' }: { text: string; source?: string },
): Promise<Projection> {
  const { value } = parseText(text, source);
  const hint = 'give one object with flow (the definition), mock_role and exchanges';
  if (!isObject(value) || value.flow === undefined) {
    throw new ConferError('invalid_config', `${source} has no flow`, { hint });
  }
  const flow = parseFlow(value.flow);
  const log = validate(flowLogSchema, value, { code: 'invalid_config', subject: source, hint });
  try {
    return project(flow, log);
  } catch (cause) {
    // The fault is in the file, and not in how the command was typed.
    throw ConferError.is(cause) ? new ConferError('invalid_config', `${source}: ${cause.message}`, { cause }) : cause;
  }
}
