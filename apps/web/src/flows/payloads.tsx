import type { VNode } from 'preact';
import { Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { Code } from '../text/code.js';
import { Clipped } from '../text/plain.js';
import { Time } from '../time.js';
import type { Arrow } from './arrows.js';

const MAX_BYTES = 200_000;
const FIRST_LINES = 24;

/** A call beside the answer that it got at once and, where it is a reply, beside the request that it replies to. */
export function Payloads({
  id,
  session,
  call,
}: {
  id: string;
  session: string;
  call: NonNullable<Arrow['call']>;
}): VNode {
  const {
    at,
    message_id: messageId,
    payload_id: payloadId,
    request_payload_id: requestId,
    submission_id: submission,
  } = call;
  const { answer, payloadStart, http_status: httpStatus } = call;
  const title = requestId ? 'Reply' : 'Request';
  return (
    <div class="payloads">
      <div class="meta">
        <Time at={at} exact />
        {messageId && <span>message {messageId}</span>}
        {submission && <span>submission {submission}</span>}
      </div>
      {requestId && <Payload id={`${id} request`} title="Request" session={session} payloadId={requestId} />}
      {payloadId && <Payload id={`${id} own`} title={title} session={session} payloadId={payloadId} />}
      {!payloadId && payloadStart && <Json id={`${id} own`} title="Request, from its start" value={payloadStart} />}
      {answer !== undefined && (
        <Json id={`${id} answer`} title={httpStatus ? `Answer, HTTP ${httpStatus}` : 'Answer'} value={answer} />
      )}
    </div>
  );
}

function Payload({ id, title, session, payloadId }: Record<'id' | 'title' | 'session' | 'payloadId', string>): VNode {
  const input = { session_id: session, payload_id: payloadId, max_bytes: MAX_BYTES, redact: true, peek: true };
  const query = useQuery('flowPayload', input);
  if (!query.data) return <Waiting query={query} />;
  const { action, payload, size_bytes: bytes } = query.data;
  const note = bytes > MAX_BYTES ? `, the first ${MAX_BYTES / 1000} of ${Math.round(bytes / 1000)} kB` : '';
  return <Json id={id} title={`${title}: ${action}${note}`} value={payload} />;
}

/** A text is a body that is no JSON, or only the start of one. */
export function Json({
  id,
  title,
  value,
  isCompact,
}: {
  id: string;
  title: string;
  value: unknown;
  isCompact?: boolean;
}): VNode {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? {}, null, isCompact ? 0 : 2);
  return (
    <div class="call">
      <h3>{title}</h3>
      <Clipped id={id} text={text} lines={FIRST_LINES}>
        {(shown) => <Code text={shown} language="json" copies={text} />}
      </Clipped>
    </div>
  );
}
