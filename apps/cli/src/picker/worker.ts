// Lists, searches and previews run in this process, so that the picker's own is always free for the next key.
import { messageOf } from '@confer/host';
import { connect } from '../connect.js';
import { Terminal } from '../terminal.js';
import type { Reply, Request } from './messages.js';

const reply = (message: Reply): void => void process.send?.(message);
const confer = connect(new Terminal(), {
  demo: process.argv.includes('--demo'),
  trustInput: true,
  onProgress: (progress) => reply({ progress }),
});

process.on('message', ({ id, operation, input }: Request) => {
  confer[operation](input as never).then(
    (result) => reply({ id, result }),
    (error: unknown) => reply({ id, failure: messageOf(error) }),
  );
});
process.on('disconnect', () => process.exit());
