// What stands around a hosted server: a private certificate, and programs such as a pooler or a proxy.
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { systemProgram } from './programs.js';

/** The path of an installed program. Without it, the test is skipped. */
export function programFor({ skip }, name) {
  // Debian keeps servers off an ordinary user's PATH.
  const path = systemProgram(name) ?? [`/usr/sbin/${name}`].find(existsSync);
  if (!path && process.env.NO_SKIPS) throw new Error(`${name} is not installed`);
  skip(!path, `needs ${name}`);
  return path;
}

/** A certificate for `localhost` that is its own authority, and its key. */
export async function newCertificate() {
  const cwd = mkdtempSync(join(tmpdir(), 'confer-certificate-'));
  const words = `req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -keyout key -out certificate
    -subj /CN=localhost -addext subjectAltName=DNS:localhost`;
  await execa('openssl', words.split(/\s+/), { cwd });
  const [certificate, key] = ['certificate', 'key'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  rmSync(cwd, { recursive: true });
  return { certificate, key };
}

/** Runs a program until the test ends, and waits until it listens on a port of loopback. */
export async function startListening(port, program, args) {
  const child = execa(program, args, { extendEnv: false, env: {}, reject: false });
  onTestFinished(async () => {
    child.kill();
    await child;
  });
  const ended = child.then(({ stderr }) => Promise.reject(new Error(`${program} ended: ${stderr}`)));
  const listening = vi.waitFor(
    async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
    },
    { timeout: 20_000 },
  );
  await Promise.race([listening, ended]);
}
