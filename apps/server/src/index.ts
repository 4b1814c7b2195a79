export { type RunningServer, type ServeOptions, serve } from './http/serve.js';
export { serveMcp } from './mcp/stdio.js';
export { readOnlyTools, type ToolSet, toolSets } from './mcp/tools.js';
