import { messageOf, validate } from '@confer/host';
import { ConferError, type PlannedTask, proposedTasksSchema, type RoleConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { resolveRole } from './agents.js';

/** The tasks in a proposal's JSON, checked. */
export function parseTasks(
  context: WorkflowContext,
  text: string,
  exec: RoleConfig,
  maxChildren: number,
): PlannedTask[] {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw new ConferError('validation_error', `the proposal is not JSON: ${messageOf(cause)}`, {
      hint: 'give {"tasks": [{"name": "…", "prompt": "…"}]}',
    });
  }
  const tasks = validate(proposedTasksSchema, json, { subject: 'the proposal' }).tasks.map(
    ({ name, prompt, config, dependsOn = [] }) => ({
      name,
      prompt,
      config: resolveRole(context, config, exec),
      dependsOn,
    }),
  );
  if (tasks.length > maxChildren)
    throw new ConferError('limit', `a workflow may have ${maxChildren} tasks`, {
      hint: 'propose fewer, or have the owner raise --max-children',
    });
  if (new Set(tasks.map(({ name }) => name)).size < tasks.length)
    throw new ConferError('validation_error', 'two tasks have the same name');

  const stuck = findStuckTask(tasks);
  if (stuck)
    throw new ConferError(
      'validation_error',
      `the task "${stuck.name}" could never start: its dependsOn names an unknown task, or goes in a circle`,
    );
  return tasks;
}

/** Starts the tasks in thought, wave after wave, and gives one that is left over. */
function findStuckTask(tasks: PlannedTask[]): PlannedTask | undefined {
  const started = new Set<string>();
  for (;;) {
    const waiting = tasks.filter(({ name }) => !started.has(name));
    const ready = waiting.filter(({ dependsOn }) => dependsOn.every((other) => started.has(other)));
    if (ready.length === 0) return waiting[0];
    for (const { name } of ready) started.add(name);
  }
}
