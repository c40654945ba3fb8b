import type { Locator } from '@playwright/test';
import { audit } from './support/axe.ts';
import { readCaseFile } from './support/cases.ts';
import { expect, test } from './support/fixtures.ts';
import { SUCCESS, type Playground } from './support/playground.ts';

const PIPELINE = readCaseFile('trace/pipeline.cpp');

const BUGS = `#include <sycl/sycl.hpp>
int main() {
  sycl::queue q;
  int *data = sycl::malloc_shared<int>(64, q);
  int *flag = sycl::malloc_shared<int>(1, q);
  q.parallel_for<class Write>(64, [=](sycl::id<1> i) { data[i] = 1; });
  q.parallel_for<class Double>(64, [=](sycl::id<1> i) { data[i] *= 2; });
  q.parallel_for<class Race>(sycl::nd_range<2>({8, 16}, {4, 8}), [=](sycl::nd_item<2> item) {
    if (item.get_global_linear_id() == 21 || item.get_global_linear_id() == 110)
      *flag = item.get_global_linear_id();
  });
  q.wait();
  sycl::free(data, q);
  sycl::free(flag, q);
}`;

function partsOf({ page }: Playground) {
  return {
    graph: page.getByRole('listbox', { name: 'Commands' }),
    details: page.getByRole('region', { name: 'Selected command' }),
    readout: page.getByRole('status', { name: 'At the cursor' }),
    stage: (name: string) => page.getByRole('application', { name }),
  };
}

/** How many colours a view's canvas has, which tells a picture from a blank. */
function coloursIn(stage: Locator): Promise<number> {
  return stage.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  });
}

test('follows a run on WebGPU through its graph, timeline, memory and index space', async ({ playground }) => {
  const { page } = playground;
  const { graph, details, readout, stage } = partsOf(playground);
  const downloaded = async (name: string) => String((await playground.download(playground.button(name))).bytes);
  await playground.write(PIPELINE);
  await playground.chooseDevice('webgpu');
  expect((await playground.run()).outcome).toBe(SUCCESS);
  await playground.showTab('Run');

  await test.step('the task graph', async () => {
    await playground.showTab('Task graph');
    await expect(graph.getByRole('option', { selected: true })).toHaveText(/#1 Ramp.*grid to device 6\.1 kB/);
    await expect(graph.getByText('accessor grid').first()).toBeVisible();
    await graph.focus();
    await playground.press('ArrowDown');
    await expect(details).toContainText('#1 Ramp accessor grid, read after write');
    await audit(page, '.run-pane');
    await details.getByRole('button', { name: 'main.cpp:28' }).click();
    await expect(page.locator('.active-line-number').first()).toHaveText('28');
  });

  await test.step('the timeline', async () => {
    await playground.showTab('Timeline');
    await expect(page.getByRole('list', { name: 'Tracks' })).toContainText(
      /webgpu: .*queue 1queue 2, in orderimplicit transfers/,
    );
    await expect(readout).toContainText('#2 Twice');
    await stage('Timeline').focus();
    await playground.press('ArrowDown', 'ArrowDown', 'Home');
    await expect(readout).toContainText(/grid to device 6\.1 kB in .* a share of its batch/);
    await expect(details.getByRole('heading')).toHaveText('#1 Ramp');
    await audit(page, '.run-pane');
    const { traceEvents } = JSON.parse(await downloaded('Chrome trace'));
    expect(traceEvents.filter(({ cat }) => cat === 'kernel').map(({ name }) => name.split(' ')[1])).toEqual(
      'Ramp Twice Add Sum Groups Step Step Step'.split(' '),
    );
  });

  await test.step('the memory', async () => {
    await playground.showTab('Memory');
    await expect(page.getByText('A snapshot runs the same executable again')).toBeVisible();
    await playground.button('Take a snapshot').click();
    await page.getByRole('gridcell', { name: '50', exact: true }).click();
    await playground.press('ArrowDown');
    await expect(readout).toHaveText('98 at index 97 row 2, column 1');
    await playground.press('End');
    await expect(page.getByRole('gridcell', { selected: true })).toHaveText('1536');
    await audit(page, '.run-pane');
    await page.getByLabel('Width').fill('2');
    expect(await downloaded('CSV')).toMatch(/^index,0,1\r\n0,1,2\r\n2,3,4\r\n/);
    await page.getByLabel('Width').fill('48');

    await page.getByRole('radio', { name: 'Heat map' }).check();
    await expect(page.getByRole('group', { name: 'Colour scale' })).toHaveText('11536');
    expect(await coloursIn(stage('Heat map'))).toBeGreaterThan(200);
    await page.getByRole('radio', { name: 'Line plot' }).check();
    await page.getByLabel('Type', { exact: true }).selectOption('uint32');
    await expect(page.getByRole('list', { name: 'Legend' })).toContainText('1,536 values from 1.0654e+9');
    await page.getByLabel('Type', { exact: true }).selectOption('float');
    await page.getByRole('slider', { name: 'Command' }).fill('2');
    await playground.button('Take a snapshot').click();
    await expect(page.getByRole('list', { name: 'Legend' })).toHaveText('1,536 values from -1 to -1');
  });

  await test.step('the index space', async () => {
    await playground.showTab('Index space');
    await expect(page.getByRole('heading', { name: 'Select a kernel' })).toBeVisible();
    await page.getByRole('slider', { name: 'Command' }).press('Home');
    await stage('Index space').focus();
    await playground.press('End', 'ArrowLeft', '+');
    await expect(readout).toHaveText(
      'work-item (31, 46) · work-group (3, 2) · local id (7, 14) · sub-group 3, lane 30',
    );
    expect(await coloursIn(stage('Index space'))).toBeGreaterThan(8);
    await audit(page, '.run-pane');
  });
});

test('moves through 10,000 commands, of which only those in view are drawn', async ({ playground }) => {
  const { graph, details, readout, stage } = partsOf(playground);
  await playground.write(PIPELINE.replace(': 3;', ': 10000;'));
  await playground.chooseDevice('native_cpu');
  expect((await playground.run()).outcome).toBe(SUCCESS);
  await playground.showTab('Run');
  await playground.showTab('Task graph');
  await graph.focus();
  await playground.press('End', 'ArrowUp', 'ArrowUp');
  await expect(details).toContainText('#10013 Step in-order queue');
  await expect(graph.getByRole('option', { selected: true })).toBeInViewport();
  expect(await graph.getByRole('option').count()).toBeLessThan(30);
  await playground.showTab('Timeline');
  await stage('Timeline').focus();
  await playground.press('ArrowLeft');
  await expect(readout).toContainText(/^#10013 Step .* measured$/);
});

test("opens the checker's findings as a missing edge and as marked work-items", async ({ playground }) => {
  const { page } = playground;
  const { graph, details, readout } = partsOf(playground);
  await playground.write(BUGS);
  await playground.button('Check').click();
  await playground.end();

  await playground.button('Show in the task graph').first().click();
  await expect(graph.getByText('missing dependency')).toBeVisible();
  await expect(details).toContainText(/#2 Double.*Unordered with#1 Write/);

  await playground.button('Show the work-items').last().click();
  const marked = page.getByRole('group', { name: 'Work-items in findings' }).getByRole('button');
  await expect(marked).toHaveCount(2);
  await marked.filter({ hasText: '(6, 14)' }).click();
  await expect(readout).toContainText('work-item (6, 14) · work-group (1, 1)');
});
