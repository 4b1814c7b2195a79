// What the scripted model has each agent do, in that agent's own tools.
const SHELLS = {
  claude: (command) => ({ name: 'Bash', input: { command } }),
  codex: (cmd) => ({ name: 'exec_command', input: { cmd } }),
  grok: (command) => ({ name: 'run_terminal_command', input: { command, description: 'A step' } }),
};
export const shell = (kind, command) =>
  SHELLS[kind]?.(command) ?? { name: 'bash', input: { command, description: 'A step' } };
const EDITS = {
  claude: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
  codex: (path, text) => shell('codex', `echo ${text} > ${path}`),
  opencode: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
  grok: (file_path, new_string) => ({ name: 'search_replace', input: { file_path, old_string: '', new_string } }),
};
export const edit = (kind, path, content) =>
  EDITS[kind]?.(path, content) ?? { name: 'write', input: { path, content } };
export const turn = (user, ...tools) => ({
  user,
  steps: [...tools.map((tool) => ({ tools: [tool] })), { text: 'Turn over.' }],
});
export const REPOSITORY =
  'git init -q; git add -A; git -c user.name=Dev -c user.email=dev@localhost commit -qm Start --allow-empty';
