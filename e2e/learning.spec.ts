import { expect, test } from './support/fixtures.ts';
import { SUCCESS } from './support/playground.ts';

test('opens a lesson, reads it and runs it', async ({ playground }) => {
  const { page } = playground;
  await playground.openLesson('A reduction');
  await expect(page.getByRole('heading', { name: 'Try it' })).toBeAttached();
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: 'With 10000 strips, pi is about 3.142\n' });

  await playground.button('Lessons').click();
  expect(await page.getByRole('dialog').getByRole('listitem').count()).toBeGreaterThanOrEqual(15);
  await expect(page.getByRole('dialog').locator('[aria-current="true"]')).toContainText('A reduction');
  await page.keyboard.press('Escape');
});

test('opens a lesson that brings its own machine, whatever device was chosen before', async ({ playground }) => {
  await playground.chooseDevice('webgpu');
  await playground.openLesson('How an image is chosen');
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: expect.stringContaining('42 from NVIDIA A100') });
  await expect(playground.launches.first()).toContainText('simulated');
});
