import { parseFlow, project } from '@confer/flow';

const flow = parseFlow({
  id: 'quote',
  sequence: [
    { key: 'select', type: 'select', owner: 'BAP', pair: 'on_select' },
    { key: 'on_select', type: 'on_select', owner: 'BPP' },
  ],
});
const response = { message: { ack: { status: 'ACK' } } };
const { flow_status, next } = project(flow, {
  mock_role: 'BAP',
  exchanges: [
    { entryType: 'API', action: 'select', messageId: 'm1', payloadId: 'p1', direction: 'outbound', response, seq: 1 },
  ],
});
console.log(flow_status, next.message);
