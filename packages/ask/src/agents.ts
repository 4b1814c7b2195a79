import type { Adapter, AnswerCapability, AnswerRequest } from '@confer/adapter-kit';
import { callerOf, findProgram, messageOf } from '@confer/host';
import type { AgentContext } from './context.js';
import { askFailed, Unusable } from './failure.js';

/** An installed agent, and the model and effort to run it with. */
export interface Agent extends Pick<AnswerRequest, 'model' | 'effort'> {
  kind: string;
  program: string;
  capability: AnswerCapability;
}

export interface Selection extends Pick<AnswerRequest, 'model' | 'effort'> {
  /** This kind or none. */
  only?: string;
  /** This kind before the usual ones, if it can answer. */
  first?: string;
}

/** The agents that could do one job, best first. One that proves unusable passes the turn to the next, for good. */
export class Lineup {
  readonly #agents: Agent[];

  constructor(
    context: AgentContext,
    { only, first, model, effort }: Selection,
    readonly warn: (warning: string) => void,
  ) {
    const able = context.adapters.filter((adapter) => adapter.answer);
    const preferred = only ? [only] : [first, context.config.ask.agent, callerOf(context.adapters, context.host)?.kind];
    const kinds = new Set([
      ...preferred.flatMap((kind) => kind?.trim().toLowerCase() ?? []),
      ...(only ? [] : able.map(({ kind }) => kind)),
    ]);
    this.#agents = [...kinds].flatMap((kind) => {
      const adapter = able.find((candidate) => candidate.kind === kind);
      const program = adapter && findProgram(adapter, context.host);
      if (adapter?.answer && program) return { kind, program, capability: adapter.answer, model, effort };
      const reason = adapter ? `${kind} is not installed` : `"${kind}" is not an agent that can answer`;
      if (only) throw askFailed(reason, describeChoice(context, able));
      if (kind === context.config.ask.agent) warn(`${reason} (ask.agent); trying the next agent`);
      return [];
    });
    if (this.#agents.length === 0)
      throw askFailed('no agent that can answer is installed', '`confer doctor` shows which were looked for');
  }

  get first(): Agent {
    return this.#agents[0] as Agent;
  }

  async use<T>(job: (agent: Agent) => Promise<T>): Promise<T> {
    for (;;) {
      const agent = this.first;
      try {
        return await job(agent);
      } catch (error) {
        if (!(error instanceof Unusable) || this.#agents.at(-1) === agent) throw error;
        // Jobs that run side by side all find the same fault.
        if (this.first !== agent) continue;
        this.#agents.shift();
        this.warn(`${messageOf(error)}; trying ${this.first.kind}`);
      }
    }
  }
}

function describeChoice({ host }: AgentContext, able: readonly Adapter[]): string {
  const kindsOf = (adapters: readonly Adapter[]): string => adapters.map(({ kind }) => kind).join(', ');
  const installed = able.filter((adapter) => findProgram(adapter, host));
  return installed.length > 0 ? `installed here: ${kindsOf(installed)}` : `these can answer: ${kindsOf(able)}`;
}
