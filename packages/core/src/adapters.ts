import claude from '@confer/adapter-claude';
import codex from '@confer/adapter-codex';
import copilot from '@confer/adapter-copilot';
import cursor from '@confer/adapter-cursor';
import grok from '@confer/adapter-grok';
import type { Adapter } from '@confer/adapter-kit';
import omp from '@confer/adapter-omp';
import opencode from '@confer/adapter-opencode';
import pi from '@confer/adapter-pi';

export const builtInAdapters: readonly Adapter[] = [claude, codex, opencode, pi, omp, cursor, copilot, grok];
