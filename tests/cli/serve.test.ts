import { once } from 'node:events';
import { expect, it } from 'vitest';
import { useCommand } from '../support/command.ts';

const { syclpad, start } = useCommand();

it('serves the site, and says so when its port is taken', async ({ onTestFinished }) => {
  const server = start('--port 0');
  onTestFinished(() => void server.kill());
  const url = new URL(/http:\/\/127\.0\.0\.1:\S+/.exec(await once(server.stdout, 'data'))[0]);
  expect(await (await fetch(url)).text()).toBe('the page');
  expect(syclpad(`serve --port ${url.port}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('EADDRINUSE'),
  });
});
