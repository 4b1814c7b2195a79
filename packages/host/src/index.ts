// Shared by Confer's own packages, and free to change in any release.
export * from './caller.js';
export * from './console.js';
export * from './decode.js';
export * from './environment.js';
export * from './files.js';
export * from './folders.js';
export type { Host } from './host.js';
export * from './launch.js';
export * from './message-streams.js';
export * from './paths.js';
export * from './platform.js';
export * from './programs.js';
export * from './pure/index.js';
export * from './request-body.js';
export * from './shell.js';
export * from './signals.js';
