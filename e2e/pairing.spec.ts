import { startAgent, type Agent } from '../agent/server.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { SUCCESS } from './support/playground.ts';

let agent: Agent;
test.beforeAll(async () => {
  agent = await startAgent();
});
test.afterAll(() => agent.close());

test('pairs with the agent, runs on its device, and disconnects', async ({ playground }) => {
  test.skip(agent.devices.length === 0, `the agent has no device: ${agent.summaries.join('; ')}`);
  const { page } = playground;
  const { name, backend } = agent.devices[0]!;
  const picker = page.getByLabel('Device', { exact: true });
  await playground.pair(agent.url);
  await expect(page.getByRole('list', { name: "The agent's devices" })).toContainText(name);
  await playground.button('Done').click();
  await expect(picker).toContainText(name);

  await playground.chooseDevice(backend);
  const { outcome, output } = await playground.run();
  expect(outcome).toContain(SUCCESS);
  expect(output).toContain(`Running on ${name}\n`);
  expect(output).toContain('7 squared is 49\n8 squared is 64\n');
  await expect(playground.launches).toHaveText([new RegExp(`Square.*${backend}`)]);

  const token = new URL(agent.url).searchParams.get('token')!;
  const kept = JSON.stringify(await page.context().storageState({ indexedDB: true }));
  expect(kept + page.url() + (await page.content())).not.toContain(token);

  await playground.button('Agent, paired').click();
  await playground.button('Disconnect').click();
  await playground.button('Close').click();
  await expect(picker).not.toContainText(name);
  await expect(picker).toHaveValue('');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain(token);
});

test('is told why a URL does not pair', async ({ playground }) => {
  const alert = playground.page.getByRole('dialog').getByRole('alert');
  await playground.pair('syclpad agent');
  await expect(alert).toContainText("An agent's URL looks like");

  const wrong = agent.url.replace(/token=.*/, 'token=0123abcd');
  await playground.pair(wrong);
  await expect(alert).toContainText('The agent refused the token');
  await expect(alert).not.toContainText('0123abcd');
  await playground.button('Close').click();
  // The page asks the agent for its reason, and contacts nobody else.
  expect(playground.faults.splice(0)).toEqual([`requested ${wrong.replace(/^ws/, 'http')}`]);
});

test('stays paired across a reload, until the agent has gone', async ({ visit }) => {
  const own = await startAgent();
  const playground = await visit(WITHOUT_COMPILER);
  try {
    await playground.pair(own.url);
    await playground.button('Done').waitFor();
    await playground.page.reload();
    await expect(playground.button('Agent, paired')).toBeVisible();
  } finally {
    await own.close();
  }
  await playground.page.reload();
  await expect(playground.page.getByText('This tab is no longer paired. No agent answers')).toBeVisible();
  expect(playground.faults.splice(0)).toEqual([`requested ${own.url.replace(/^ws/, 'http')}`]);
});
