import { homedir } from 'node:os';
import { createConfer } from '@confer/core';

const confer = createConfer({ home: homedir(), env: process.env });
const { hits } = await confer.searchSessions({ query: process.argv[2] ?? 'token bucket' });
for (const { ref, name, around } of hits) {
  const { messages } = await confer.readSession({ session: ref, start: around?.range[0], end: around?.range[1] });
  console.log(
    `${name}:`,
    messages.map(({ text }) => text),
  );
}
await confer.close();
