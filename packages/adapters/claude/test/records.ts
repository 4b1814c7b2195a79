// Builds records as claude writes them.
export const PROJECT = '.claude/projects/-work-tea-shop';
export const cwd = '/work/tea-shop';

/** Chains records that name no parent of their own. */
export function chain(...records) {
  let previous = null;
  return records.map((record, at) => {
    if (record.loose) return record.loose;
    const linked = {
      parentUuid: previous,
      uuid: `u${at}`,
      cwd,
      timestamp: new Date(Date.UTC(2026, 2, 1, 10, 0, 10 + at)).toISOString(),
      ...record,
    };
    previous = linked.uuid;
    return linked;
  });
}
export const says = (content, rest) => ({ type: 'user', message: { role: 'user', content }, ...rest });
export const replies = (id, block, rest) => ({
  type: 'assistant',
  message: { id, model: 'opus', content: [typeof block === 'string' ? { type: 'text', text: block } : block] },
  ...rest,
});
export const uses = (id, name, input) => ({ type: 'tool_use', id, name, input });
export const returns = (id, content, rest) => says([{ type: 'tool_result', tool_use_id: id, content }], rest);
