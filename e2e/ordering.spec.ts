import { audit } from './support/axe.ts';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { SUCCESS, type Playground } from './support/playground.ts';
import { chooseToolchain } from './support/toolchain.ts';

const NVPTX = 'nvptx64-nvidia-cuda';
const targeting = (targets: string) => `clang++ -fsycl -fsycl-targets=${targets} main.cpp`;

function labOf({ page }: Playground) {
  const pane = page.getByRole('tabpanel', { name: 'Order lab' });
  return {
    pane,
    finding: pane.getByRole('status', { name: 'Finding' }),
    cells: pane.getByRole('table', { name: 'Orders and devices' }).getByRole('cell'),
  };
}

async function runLab(playground: Playground) {
  await playground.showTab('Order lab');
  await playground.button('Run every order').click();
  return labOf(playground);
}

test('sees CUDA take the wrong image in one order, compares the cells, and turns the fix on', async ({
  playground,
}) => {
  await playground.setCommand(targeting(`spir64,${NVPTX}`));
  await chooseToolchain(playground, {
    release: 'dpcpp-2020.02',
    off: ['selector-ignores-backend'],
    machine: 'cpu-and-cuda',
  });
  const { pane, finding, cells } = await runLab(playground);
  await expect(finding).toHaveText('The order matters on cuda:0');
  await expect(cells).toContainText([
    'Passed',
    'Online compilation is not supported in this context',
    'Passed',
    'Passed',
  ]);
  await expect(pane).toContainText(/2 orders, 2 devices, [01] front-end pass/);
  await expect(pane).toContainText('a pass here does not show that a real release passes');
  await expect(pane).not.toContainText('the project has changed');
  await audit(playground.page, '.lab');

  await cells.nth(1).getByRole('button').click();
  await cells.nth(3).getByRole('button').click();
  const dialog = playground.page.getByRole('dialog', { name: 'Two cells, side by side' });
  await expect(dialog.locator('tr.differs[data-verdict="chosen"]')).toContainText(['spir64', 'nvptx64:sm_50']);
  await audit(playground.page, '.comparison');
  await dialog.getByRole('tab', { name: 'Bundle differs' }).click();
  await expect(dialog.locator('.differs p code')).toHaveText(['spir64', 'nvptx64:sm_50', 'nvptx64:sm_50', 'spir64']);
  await playground.page.keyboard.press('Escape');

  await pane.getByRole('switch', { name: 'first-image' }).uncheck();
  await expect(finding).toHaveText('Every order passes on every device');
  await expect(cells).toContainText(Array(4).fill('Passed'));
});

test('follows one command from a failed build to an abort to a pass', async ({ playground }) => {
  await playground.setCommand(targeting(`spir64_x86_64,${NVPTX}`));
  await chooseToolchain(playground, { release: 'dpcpp-2021.09', machine: 'cpu-and-cuda' });
  const { pane, cells } = await runLab(playground);
  await expect(cells).toContainText(['Passed', 'Passed', 'cannot find libdevice for .', 'Build failed']);
  await pane.getByLabel('Release').selectOption('dpcpp-2021.10');
  await expect(cells).toContainText(['Passed', 'Passed', 'Kernel sets are not disjoint', 'Run failed']);
  await pane.getByRole('switch', { name: 'kernel-sets' }).uncheck();
  await expect(cells).toContainText(Array(4).fill('Passed'));
});

test('adds the first-sm defect to today, and stops a lab that would not end', async ({ playground }) => {
  await playground.setCommand(targeting('nvidia_gpu_sm_80,nvidia_gpu_sm_90'));
  await chooseToolchain(playground, {
    on: ['first-sm'],
    listing: '[cuda:gpu] NVIDIA CUDA BACKEND, A100 8.0 [CUDA 12]',
  });
  const { finding, cells } = await runLab(playground);
  await expect(cells).toContainText(['took nvptx64:sm_80', "too new for the card's sm_80"]);

  await playground.write('int main() { for (volatile bool spin = true; spin;) {} }');
  await playground.button('Run every order').click();
  await expect(cells.first()).toHaveText('Built, not run yet');
  await playground.button('Stop the lab').click();
  await expect(finding).toHaveText('Stopped after 0 of 2 cells');
});

test('runs a CUDA build through OpenCL, reads why, and fixes it with a click', async ({ playground }) => {
  await playground.setCommand(`SYCL_BE=PI_CUDA ${targeting(NVPTX)}`);
  await chooseToolchain(playground, { release: 'dpcpp-2020.02', machine: 'nvidia-opencl-and-cuda' });
  expect((await playground.run()).output).toMatch(
    /source file is not valid UTF-8\nPU<U\+0001>[^]*CL_INVALID_VALUE \(-30\)/,
  );
  await playground.showTab('Selection');
  const pane = playground.page.getByRole('tabpanel', { name: 'Selection' });
  await expect(pane.getByRole('table', { name: 'Devices and their scores' }).locator('tbody tr')).toContainText([
    /opencl:0.*300/,
    /opencl:1.*500Chosen.*which this selector ignores/,
    /cuda:0.*500Passed over.*tie goes to the earlier/,
  ]);
  await audit(playground.page, '.selection-pane');
  await pane.getByRole('button', { name: 'Fix selector-ignores-backend' }).click();
  expect((await playground.end()).outcome).toBe(SUCCESS);
  await expect(pane).toContainText('default_selector_v chose cuda:0');
});

test('asks for a device that is not here, and takes the simulated machine that is offered', async ({ playground }) => {
  await playground.setCommand(`ONEAPI_DEVICE_SELECTOR=hip:* ${targeting('amd_gpu_gfx90a')}`);
  expect((await playground.run()).output).toContain('No device of requested type available');
  await playground.page.getByRole('button', { name: 'Run on a simulated machine' }).click();
  expect((await playground.end()).outcome).toBe(SUCCESS);
  await expect(playground.launches.first()).toContainText('simulated');
});

test('pastes a listing, reorders targets, and goes back to today', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  const banner = page.getByRole('complementary', { name: 'What is modelled' });
  await playground.button('Toolchain').click();
  const panel = page.getByRole('dialog', { name: 'Toolchain' });
  await panel.getByLabel('Device listing').fill('it does not work');
  await expect(panel.getByRole('alert')).toContainText('The listing names no device');
  await panel
    .getByLabel('Device listing')
    .fill('```\n$ sycl-ls\n[cuda:0] GPU : NVIDIA CUDA BACKEND 0.0 [CUDA 11.3]\n```');
  await expect(panel.getByRole('list', { name: 'Devices' })).toHaveText(
    'cuda:0 sm_86, assumed simulated NVIDIA CUDA GPU',
  );
  await audit(playground.page, '.toolchain');
  await page.keyboard.press('Escape');
  await expect(banner).toContainText('Simulated: a pasted listing');
  await expect(page.getByLabel('Device', { exact: true })).toContainText('CUDA GPU (simulated)');

  await playground.setCommand(targeting('spir64,wgsl,native_cpu'));
  await playground.showTab('Order lab');
  await playground.button('spir64').press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByLabel('Command line')).toHaveValue(targeting('wgsl,native_cpu,spir64'));
  await playground.button('native_cpu').dragTo(playground.button('wgsl'));
  await expect(page.getByLabel('Command line')).toHaveValue(targeting('native_cpu,wgsl,spir64'));

  await playground.button('Back to today').click();
  await expect(banner).toBeHidden();
});
