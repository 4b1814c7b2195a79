import type { Message } from '@confer/protocol';

type Streamed = { messages: AsyncIterable<Message> };

export async function collectMessages<T extends Streamed>(
  streamed: T,
): Promise<Omit<T, 'messages'> & { messages: Message[] }> {
  const messages: Message[] = [];
  for await (const message of streamed.messages) messages.push(message);
  return { ...streamed, messages };
}

/** One line of JSON, in pieces, without holding all messages at once. */
export async function* streamJson({ messages, ...head }: Streamed & { total: number }): AsyncGenerator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"messages":[`;
  let separator = '';
  for await (const message of messages) {
    yield separator + JSON.stringify(message);
    separator = ',';
  }
  yield ']}\n';
}
