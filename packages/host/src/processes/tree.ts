import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Environment } from '../environment.js';

export interface TreeOptions {
  cwd: string;
  env: Environment;
  /** The time between being asked to stop and being killed. 0 is for a program that has nothing to save. */
  graceSeconds: number;
}

/** A program and all that it starts. They end with this process, however that ends. */
export interface Tree {
  /** Has the program's input, outputs and exit. */
  child: ChildProcessWithoutNullStreams;
  end(): void;
}

/** The environment for a small script of Confer's own, run by `process.execPath`, which may be Electron. */
export function scriptEnvironment({ NODE_OPTIONS: _, ...env }: Environment): Environment {
  return { ...env, ELECTRON_RUN_AS_NODE: '1' };
}
