import type { RunCapability } from '@confer/adapter-kit';

const SANDBOX_REFUSAL = /Read-only file system|Operation not permitted/;
/** The sandbox never lets it commit, and Confer does that for it. */
const REFUSED_COMMIT = /index\.lock/;
const FAILED = /exited with code [1-9]|Exit code: [1-9]/;
const REMEDY = "widen codex's sandbox under [sandbox_workspace_write] in its config.toml";

/** `codex exec --json` leaves out the commands that its sandbox refused; only the saved session has them. */
export const refusalIn: NonNullable<RunCapability['refusalIn']> = (details) => {
  const refused = details.findLast(
    ({ type, text }) =>
      type === 'tool_result' && FAILED.test(text) && SANDBOX_REFUSAL.test(text) && !REFUSED_COMMIT.test(text),
  );
  const call = refused && details.find(({ type, callId }) => type === 'tool_call' && callId === refused.callId);
  return call && { denied: call.text.replace(/^cmd: /, ''), remedy: REMEDY };
};
