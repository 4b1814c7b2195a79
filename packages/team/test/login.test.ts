import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { lacksTmux, openScreen } from '../../../apps/cli/test/screen.js';
import { isWindows } from '../../../test/programs.js';
import { idsOf, newWorld } from '../../core/test/world.js';
import { newTeam } from './team.js';

/** A server with one pushed session, and a token for `bo`. */
async function teamWith(id) {
  const team = await newTeam();
  const desk = await team.newMachine('desk', 'ann');
  desk.session(id).talk('a bucket');
  await desk.confer.push({ projects: ['/work/shop'] });
  return { ...team, ...(await team.operator.createToken({ user: 'bo', access: 'write' })) };
}

/** A server that answers as `answer` says, and the requests that it got. */
async function standIn(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const [status, headers, body] = answer(request.url);
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test('a piped token is saved privately, used by every command, and removed by logout', async () => {
  const { url, token } = await teamWith('anns-session');
  const cli = newCli();
  const loggedIn = await cli.start(['confer', 'login', `${url}/`], { input: `\ufeff${token}\r\n` });
  expect(loggedIn.stdout).toContain(`logged in to ${url} as bo`);
  if (!isWindows) expect(statSync(join(cli.conferHome, 'data/login.json')).mode & 0o777).toBe(0o600);
  expect(idsOf(await cli.json('vsearch', 'bucket', '--owner', 'ann'))).toEqual(['anns-session']);
  expect(idsOf(await cli.json('vsearch', 'bucket', '--mine'))).toEqual([]);
  expect(idsOf(await cli.json('vrefer', '--list', '--demo'))).not.toContain('anns-session');
  cli.session('bos-session').talk('mine');
  await cli.run('confer', 'push', '--project', '/work/shop');
  const doctor = (await cli.run('confer', 'doctor')).stdout;
  expect(doctor).toMatch(
    /server: http.* \(from confer login\)\n {2}you: bo on .*\n {2}shared: \/work\/shop\n {2}pushed: 1 session/,
  );
  expect(JSON.stringify([loggedIn.stdout, doctor, await cli.json('confer', 'doctor')])).not.toContain(token);

  expect((await cli.run('confer', 'logout')).stderr).toContain('what you pushed from /work/shop stays there');
  expect(idsOf(await cli.json('vrefer', '--list'))).toEqual(['bos-session']);
  expect(await cli.run('confer', 'logout')).toMatchObject({ exitCode: 0, stdout: 'not logged in\n' });
});

test.skipIf(lacksTmux)('a typed token is not shown', async () => {
  const { url, token } = await teamWith('anns-session');
  const screen = await openScreen(newCli(), { columns: 120 });
  await screen.run(`confer login ${url}`);
  await screen.shows(/Token:/);
  await screen.run(token);
  expect(await screen.shows(/logged in to .* as bo/)).not.toContain(token.slice(-8));
});

test('a wrong token or address is not saved, and a revoked token is named by doctor', async () => {
  const { url, token, id, operator } = await teamWith('anns-session');
  const { confer } = newWorld();
  await expect(confer.login({ url, token: 'confer_wrong' })).rejects.toMatchObject({ code: 'unauthorized' });
  await expect(confer.login({ url: 'confer.example.com', token })).rejects.toThrow('must be an http or https URL');
  expect((await confer.doctor()).server).toBeNull();

  await confer.login({ url, token });
  await operator.revokeToken({ token: id });
  const problems = [expect.stringMatching(/refuses the saved token.*confer login/)];
  expect((await confer.doctor()).server).toMatchObject({ url, viewer: null, problems });
});

test('the variables win over a login, and the saved token goes to no other server', async () => {
  const [saved, other] = [await teamWith('saved-session'), await teamWith('other-session')];
  const { confer, open, conferHome } = newWorld();
  await confer.login({ url: saved.url, token: saved.token });
  const listed = async (env) => idsOf(await open({ env }).listSessions());
  const variables = { CONFER_URL: other.url, CONFER_TOKEN: other.token };
  expect(await listed(variables)).toEqual(['other-session']);
  expect(await listed({ CONFER_URL: '' })).toEqual([]);
  expect(await listed({ CONFER_URL: saved.url })).toEqual(['saved-session']);
  const { token } = await saved.operator.createToken({ user: 'cy', projects: ['/work/blog'] });
  expect((await open({ env: { CONFER_TOKEN: token } }).doctor()).server.viewer).toEqual({
    user: 'cy',
    access: 'read',
    projects: ['/work/blog'],
  });
  const stranger = await standIn(() => [200, {}, {}]);
  expect([await listed({ CONFER_URL: stranger.url }), stranger.requests]).toEqual([[], []]);
  expect((await open({ env: variables }).login({ url: saved.url, token })).warnings).toHaveLength(2);

  writeFileSync(join(conferHome, 'data/login.json'), '{"url": ');
  expect(await listed(variables)).toEqual(['other-session']);
  await expect(confer.listSessions()).rejects.toMatchObject({ hint: expect.stringContaining('confer logout') });
  await confer.logout();
  expect(await listed({})).toEqual([]);
});

test("an older server's unknown field is told from a wrong value by its document, whatever its words", async () => {
  const fields = { offset: {}, limit: {}, agent: {} };
  const post = { requestBody: { content: { 'application/json': { schema: { properties: fields } } } } };
  const { url } = await standIn((path) =>
    path === '/openapi.json'
      ? [200, {}, { paths: { '/v1/listSessions': { post } } }]
      : [400, { 'confer-operation': 'listSessions' }, { error: { code: 'validation_error', message: 'no' } }],
  );
  const confer = newWorld().open({ env: { CONFER_URL: url, CONFER_TOKEN: 'any' } });
  await expect(confer.listSessions({ mine: true })).rejects.toMatchObject({
    code: 'version_mismatch',
    message: expect.stringContaining('does not know mine in listSessions'),
  });
  await expect(confer.listSessions({ agent: ['codex'] })).rejects.toMatchObject({ code: 'validation_error' });
});

test('a redirect is named, and not followed', async () => {
  const target = await standIn(() => [200, {}, {}]);
  const { url } = await standIn((path) => [301, { location: target.url + path }, '']);
  await expect(newWorld().confer.login({ url, token: 'any' })).rejects.toThrow(`${url} redirects to ${target.url}`);
  expect(target.requests).toEqual([]);
});
