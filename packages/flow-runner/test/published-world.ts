import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { DOMAIN, fileOf, writeBuild } from '../../../test/ondc-build.js';
import { scratchFolder } from '../../../test/scratch.js';
import { createConfer } from '../../core/src/index.js';

/** A Confer whose catalog has the tea shop's build. */
export function withBuild({ settings = {}, onProgress, ...build } = {}) {
  const [home, clock] = [scratchFolder(), { ahead: 0 }];
  const folder = writeBuild(join(home, 'specs'), build);
  const flows = { folders: [folder], allowedOrigins: [], validation: 'enforce', trustedKeys: [], listen: '0' };
  function open(more = settings) {
    const confer = createConfer({
      home,
      onProgress,
      now: () => new Date(Date.now() + clock.ahead),
      config: { flows: { ...flows, ...more } },
    });
    onTestFinished(() => confer.close());
    return confer;
  }
  const confer = open();

  /** A started run, which sends only when it is told to. */
  async function start(flow_id, participant, more = {}) {
    const about = { domain: DOMAIN, version: build.version ?? '2.0.0', usecase: 'LOOSE TEA', auto_advance: false };
    const { session } = await confer.createFlowSession({
      ...about,
      np_type: 'BPP',
      subscriber_url: participant.url,
      ...more,
    });
    const run = { session_id: session.session_id, flow_id };
    await confer.startFlow(run);
    return { run, session };
  }
  return { confer, open, start, home, folder, clock, pathOf: (id) => join(folder, fileOf(id)) };
}

export const placesOf = (findings) => findings.map(({ code, json_path: path }) => `${code} ${path}`);
