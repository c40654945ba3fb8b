import { randomBytes } from 'node:crypto';
import { startAgent } from '../agent/server.ts';
import { readLink } from '../engine/share/link.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { copyLink, linkTo } from './support/links.ts';
import { SUCCESS } from './support/playground.ts';

test('shares a project, which opens in the same state in a fresh browser', async ({ visit, siteUrl }) => {
  const files = [
    { name: 'main.cpp', text: '#include "answer.hpp"\n' },
    { name: 'answer.hpp', text: '// before\n' },
  ];
  const toolchain = { release: 'dpcpp-2021.10', fixes: ['kernel-sets'], defects: [], faults: ['tmp-full'] } as const;
  const sender = await visit(
    WITHOUT_COMPILER,
    linkTo(siteUrl, '', { files, toolchain, input: 'some input' }, { check: true }),
  );
  await sender.showTab('answer.hpp');
  await sender.write('constexpr int answer = 42;');
  await sender.setCommand('N=1 clang++ -fsycl -O1 main.cpp');
  await sender.chooseDevice('native_cpu');
  await sender.showTab('Action graph');
  const link = await copyLink(sender.page);
  await expect(sender.page.getByRole('dialog')).toContainText(`${link.length} characters`);

  const requests: string[] = [];
  const { page, editor, outcome } = await visit(
    {
      prepare: (fresh) => {
        fresh.on('request', (request) => requests.push(request.url().replace(/#.*/, '')));
        return WITHOUT_COMPILER.prepare(fresh);
      },
    },
    `${link}).`,
  );
  await expect(editor).toContainText('answer = 42');
  await expect(page.getByLabel('Command line')).toHaveValue('N=1 clang++ -fsycl -O1 main.cpp');
  await expect(page.getByLabel('Standard input')).toHaveValue('some input');
  await expect(page.getByLabel('Device', { exact: true })).toHaveValue('native_cpu:0');
  await expect(page.getByRole('tab', { name: 'Action graph' })).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('button', { name: 'Check it' })).toBeVisible();
  await expect(outcome).toHaveCount(0);
  expect(await copyLink(page)).toBe(link);
  expect(readLink(link).project.toolchain).toEqual(toolchain);
  expect(requests.join()).not.toContain(link.slice(-20));
});

test('keeps their own work when a link opens, and their edits to the link across a reload', async ({
  visit,
  siteUrl,
}) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page, editor } = playground;
  await playground.write('// my own work');
  const link = linkTo(siteUrl, '// from a link', { command: 'icpx -fsycl -fsycl-targets=spir64,native_cpu main.cpp' });
  await page.goto(link);
  await expect(editor).toContainText('from a link');
  await playground.button('Go back to it').click();
  await expect(editor).toContainText('my own work');

  await page.goto(link);
  await expect(editor).toContainText('from a link');
  await playground.write('// my changes');
  await expect(page).toHaveURL(siteUrl);
  await page.reload();
  await expect(editor).toContainText('my changes');

  // It is still a stranger's code, to the order lab too.
  const agent = await startAgent();
  try {
    await playground.pair(agent.url);
    await playground.button('Done').click();
    await playground.showTab('Order lab');
    await playground.button('Run every order').click();
    await expect(page.getByRole('dialog', { name: 'Let this code use your agent?' })).toBeVisible();
  } finally {
    await agent.close();
  }
});

test('is told what has happened to a link that does not open', async ({ playground, siteUrl }) => {
  await playground.write('// my own work');
  const link = linkTo(siteUrl, '// from a link');
  for (const [broken, message] of [
    [link.slice(0, -20), 'This link is truncated'],
    [link.slice(0, -20) + link.slice(-15), 'This link is mangled'],
    [link.replace('#v1', '#v9'), 'This link comes from a newer version'],
  ] as const) {
    await playground.page.goto(broken);
    await expect(playground.page.getByRole('alert').filter({ hasText: message })).toBeVisible();
    await expect(playground.editor).toContainText('my own work');
  }
});

test('is offered the zip when a link is too long', async ({ playground, siteUrl }) => {
  const { page, editor } = playground;
  const dataFiles = [{ name: 'noise.bin', bytes: randomBytes(3000) }];
  await page.goto(linkTo(siteUrl, '// with data', { dataFiles }));
  await expect(editor).toContainText('with data');
  await copyLink(page);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('too long');
  expect((await playground.download(playground.button('Download the zip'))).name).toMatch(/\.zip$/);
  await page.keyboard.press('Escape');
});

test("is offered another device when a link's is missing", async ({ playground, siteUrl }) => {
  const { page } = playground;
  await page.goto(linkTo(siteUrl, '', {}, { device: 'cuda:0' }));
  const notice = page.getByRole('alert').filter({ hasText: 'which is not available here' });
  await expect(notice).toContainText('cuda:0');
  await notice.getByRole('button', { name: /^Use / }).click();
  await expect(page.getByLabel('Device', { exact: true })).toHaveValue(/^(native_cpu|webgpu):0$/);

  await page.goto(linkTo(siteUrl, '', { command: "ONEAPI_DEVICE_SELECTOR='hip:*' icpx -fsycl main.cpp" }));
  await expect(notice).toContainText('hip:*');
  await notice.getByRole('button', { name: /^Use / }).click();
  await expect(page.getByLabel('Command line')).toHaveValue('icpx -fsycl main.cpp');

  await page.goto(linkTo(siteUrl, '', {}, { device: 'cuda:1' }));
  await expect(notice).toContainText('cuda:1');
  await playground.openLesson('Start without a lesson');
  await expect(page.getByLabel('Device', { exact: true })).toHaveValue('');
});

test("is asked before a link's code reaches the agent", async ({ playground, siteUrl }) => {
  const agent = await startAgent();
  const { page } = playground;
  const counting = `#include <sycl/sycl.hpp>
    int main() { for (auto d : sycl::device::get_devices()) std::cout << d.get_info<sycl::info::device::name>() << '\\n'; }`;
  try {
    await playground.pair(agent.url);
    await playground.button('Done').click();
    await page.goto(linkTo(siteUrl, counting));
    await expect(playground.editor).toContainText('get_devices');

    await playground.button('Run').click();
    await page.getByRole('dialog', { name: 'Let this code use your agent?' }).waitFor();
    await page.keyboard.press('Escape');
    expect(await playground.end()).toEqual({ outcome: 'Stopped', output: '' });

    await playground.button('Run').click();
    await playground.button('Run without the agent').click();
    const without = await playground.end();
    expect(without.outcome).toBe(SUCCESS);
    for (const { name } of agent.devices) expect(without.output).not.toContain(name);

    // An edit does not make the code the user's own, and another device is a new question.
    await playground.setCommand('icpx -fsycl -O1 main.cpp');
    await playground.chooseDevice(agent.devices[0]?.backend ?? 'native_cpu');
    await playground.button('Run').click();
    await playground.button('Allow the agent').click();
    expect((await playground.end()).output).toContain(agent.devices[0]?.name ?? 'CPU');
    expect((await playground.run()).outcome).toBe(SUCCESS);

    const shared = await copyLink(page);
    expect(shared + JSON.stringify(readLink(shared))).not.toContain(new URL(agent.url).searchParams.get('token'));
    await page.keyboard.press('Escape');
    await playground.button('Agent, paired').click();
    await playground.button('Disconnect').click();
    await page.keyboard.press('Escape');
  } finally {
    await agent.close();
  }
});
