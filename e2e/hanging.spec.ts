/** These end a browser's GPU process and move its clock, so they have one to themselves. */
import { chromium, type Browser } from '@playwright/test';
import { BUILD_LIMITS } from '../engine/toolchain/limits.ts';
import { BRIEF_VISIT, launchOptions, WITH_WEBGPU, WITHOUT_ADDRESS_BAR } from './support/chromium.ts';
import { expect, test } from './support/fixtures.ts';
import { Playground, SUCCESS } from './support/playground.ts';

/** Its argument says what follows its first kernel. */
const PROGRAM = `#include <sycl/sycl.hpp>
int main(int argc, char **argv) {
  std::string mode = argv[argc - 1];
  sycl::queue queue;
  int *count = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *count = 1; }).wait();
  std::cout << "launched" << std::endl;
  while (mode == "repeat") queue.single_task([=] { ++*count; }).wait();
  int step = mode == "spin" ? 0 : 1;
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> item) {
    for (volatile int turn = 0; turn < 3; turn += step) sycl::group_barrier(item.get_group());
  }).wait();
}`;

let browser: Browser;
let playground: Playground;

test.describe.configure({ mode: 'serial' });

test.beforeAll(async ({ siteUrl }) => {
  browser = await chromium.launch(launchOptions([WITH_WEBGPU, BRIEF_VISIT, WITHOUT_ADDRESS_BAR]));
  playground = await Playground.open(browser, siteUrl, { prepare: (page) => page.clock.install() });
  await playground.write(PROGRAM);
  await playground.chooseDevice('webgpu');
  await playground.button('Arguments and input').click();
});

test.afterEach(() => expect(playground.faults).toEqual([]));
test.afterAll(() => browser.close());

async function start(mode: string) {
  await playground.page.getByLabel('Program arguments').fill(mode);
  await playground.button('Run').click();
  await expect(playground.log).toContainText('launched');
}

async function expectARunOnTheRealGpu() {
  await start('end');
  expect(await playground.end()).toEqual({ outcome: SUCCESS, output: 'launched\n' });
  await expect(playground.launches.first()).not.toContainText('simulated');
}

async function endTheGpuProcess() {
  await (await browser.newBrowserCDPSession()).send('Browser.crashGpuProcess');
}

test('writes a GPU kernel that never ends, and waits', async () => {
  test.skip(process.env.SLOW_TESTS !== '1', 'it spins for half a minute');
  await start('spin');
  expect((await playground.end()).output).toMatch(/main.cpp:10:\d+: error: GPU time-out/);
  await expectARunOnTheRealGpu();
});

test('loses the GPU in a run', async () => {
  await start('repeat');
  await endTheGpuProcess();
  expect((await playground.end()).output).toMatch(/main.cpp:8:\d+: error: .*the WebGPU device was lost/);
  await expectARunOnTheRealGpu();
  expect(await playground.read()).toBe(PROGRAM);
});

test('stops a GPU kernel that spins, and goes on working', async () => {
  await start('spin');
  await playground.button('Stop').click();
  expect((await playground.end()).outcome).toBe('Stopped');
  // A click waits for the page to be drawn, and the second comes after the busy device has been given up.
  for (let run = 0; run < 2; run++) {
    await start('end');
    expect((await playground.end()).outcome).toBe(SUCCESS);
  }
});

test('loses the GPU between runs, and is told that the browser withholds it', async () => {
  await expect(async () => {
    await endTheGpuProcess();
    await start('end');
    expect(await playground.end()).toEqual({ outcome: SUCCESS, output: expect.stringContaining('has not come back') });
  }).toPass();
  await expect(playground.launches.first()).toContainText('simulated');
});

test('waits for a build that never ends', async () => {
  await playground.write('constexpr int spin(int n) { while (n) {} return 0; }\nconstexpr int never = spin(1);');
  await playground.setCommand('icpx -fconstexpr-steps=2000000000 main.cpp');
  await playground.button('Run').click();
  // A build that failed by itself must not pass for one that was stopped.
  await playground.page.waitForTimeout(3000);
  await expect(playground.outcome).toHaveText('Building…');
  await expect(async () => {
    await playground.page.clock.fastForward(1000 * BUILD_LIMITS.stepSeconds);
    await expect(playground.log).toContainText('one step took more than 120 s', { timeout: 1000 });
  }).toPass();
  await playground.write('int main() {}');
  expect((await playground.run()).outcome).toBe(SUCCESS);
});
