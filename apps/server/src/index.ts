export { serveMcp } from './mcp/stdio.js';
export { type ToolSet, toolSets } from './mcp/tools.js';
