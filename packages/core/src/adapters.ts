import claude from '@confer/adapter-claude';
import cline from '@confer/adapter-cline';
import codex from '@confer/adapter-codex';
import continueAdapter from '@confer/adapter-continue';
import copilot from '@confer/adapter-copilot';
import crush from '@confer/adapter-crush';
import cursor from '@confer/adapter-cursor';
import droid from '@confer/adapter-droid';
import gemini from '@confer/adapter-gemini';
import goose from '@confer/adapter-goose';
import grok from '@confer/adapter-grok';
import kilo from '@confer/adapter-kilo';
import kimi from '@confer/adapter-kimi';
import type { Adapter } from '@confer/adapter-kit';
import omp from '@confer/adapter-omp';
import opencode from '@confer/adapter-opencode';
import pi from '@confer/adapter-pi';
import qwen from '@confer/adapter-qwen';
import vscodeCopilot from '@confer/adapter-vscode-copilot';

export const builtInAdapters: readonly Adapter[] = [
  claude,
  codex,
  opencode,
  pi,
  omp,
  cursor,
  copilot,
  grok,
  gemini,
  qwen,
  cline,
  kilo,
  goose,
  crush,
  droid,
  kimi,
  continueAdapter,
  vscodeCopilot,
];
