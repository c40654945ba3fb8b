import { expect, test } from './support/fixtures.ts';
import { copyLink, linkTo } from './support/links.ts';

const squares = (formula: string) => `#include <cstdio>
int main() { for (int i = 1; i <= 4; i++) std::printf("%d squared is %d\\n", i, ${formula}); }`;

test('sets an exercise, and as the student fails and then passes it', async ({ playground }) => {
  const { page } = playground;
  await playground.write(squares('i * i'));
  await playground.run();
  await playground.button('Share').click();
  await page.getByRole('textbox', { name: /^Notes/ }).fill('# Squares\n\nMend the **formula**.');
  await playground.button("Use the last run's output").click();
  await page.keyboard.press('Escape');
  await playground.write(squares('i + i'));
  const link = await copyLink(page);
  await page.keyboard.press('Escape');

  await playground.openLesson('Start without a lesson');
  await page.goto(link);
  await expect(page.getByRole('region', { name: 'Notes' }).getByRole('heading')).toHaveText('Squares');
  const verdict = page.getByRole('region', { name: 'Exercise' });
  await playground.run();
  await expect(verdict).toContainText('Exercise not passed');
  await expect(verdict.getByRole('row').nth(0)).toHaveText('1expected1 squared is 1');
  await expect(verdict.getByRole('row').nth(1)).toHaveText('1printed1 squared is 2');
  await playground.write(squares('i * i').replace('%d\\n', '%d  \\r\\n'));
  await playground.run();
  await expect(verdict).toContainText('Exercise passed');
});

test("reads a stranger's notes, which stay text and load nothing", async ({ playground, siteUrl }) => {
  const notes = `# Local memory
A work-group shares a *tile*, so each value is read from \`global\` memory once. See [the specification](https://registry.khronos.org/SYCL/).

## Try it
1. Remove the barrier.
2. Press **Check**.

| Size | Time |
| ---- | ---: |
| 16   | 4 ms |

\`\`\`cpp
int n = 16; // one tile

sycl::group_barrier(item.get_group());
\`\`\`
<img src="x" onerror="alert(1)"> ![a plot](https://example.org/a.png) [press](javascript:alert(1)) [here](/x)`;
  await playground.page.goto(linkTo(siteUrl, '// code', { notes, expectedOutput: '16\n' }));
  const shown = playground.page.getByRole('region', { name: 'Notes' });
  await expect(shown.getByRole('cell')).toHaveText(['16', '4 ms']);
  await expect(shown.locator('[data-token^="keyword"]')).toHaveText('int');
  expect(await shown.locator('pre').first().textContent()).toBe(
    'int n = 16; // one tile\n\nsycl::group_barrier(item.get_group());\n',
  );
  await expect(shown).toContainText('<img src="x" onerror="alert(1)"> [Picture not shown: a plot] press here');
  await expect(shown.locator('img, a')).toHaveText(['the specification']);
  await playground.button('Notes').click();
  await expect(shown).toBeHidden();
});

test('sees the pictures that a program writes, and downloads its files', async ({ playground, siteUrl }) => {
  const { page } = playground;
  const encoded = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(40, 20);
    canvas.getContext('2d')!.fillRect(5, 5, 20, 10);
    const blobs = await Promise.all(['png', 'jpeg'].map((type) => canvas.convertToBlob({ type: `image/${type}` })));
    return Promise.all(blobs.map(async (blob) => [...new Uint8Array(await blob.arrayBuffer())]));
  });
  const bmp = Buffer.from('424d1e000000000000001a0000000c00000001000100010018000000ff00', 'hex');
  const dataFiles = [...encoded, bmp].map((bytes, index) => ({ name: `${index}`, bytes: Uint8Array.from(bytes) }));
  const source = `#include <fstream>
int main() {
  std::ofstream("a.png") << std::ifstream("0").rdbuf();
  std::ofstream("b.jpg") << std::ifstream("1").rdbuf();
  std::ofstream("c.bmp") << std::ifstream("2").rdbuf();
  std::ofstream ramp("d.ppm");
  ramp << "P6\\n400 200\\n255\\n";
  for (int i = 0; i < 400 * 200; i++) ramp << char(i % 400 / 2) << char(i / 400) << char(200);
  std::ofstream("e.png") << "\\x89PNG and no more";
  std::ofstream("sums.csv") << "1,2,3\\n";
}`;
  await page.goto(linkTo(siteUrl, source, { dataFiles }));
  await expect(playground.editor).toContainText('rdbuf');
  await playground.run();
  const files = page.getByRole('region', { name: 'Files written' });
  await expect(files.locator('figcaption')).toContainText(['40 × 20', '40 × 20', '1 × 1', '400 × 200']);
  await expect(files).toContainText('it is not a valid PNG file');
  const pixel = (canvas: HTMLCanvasElement) => [...canvas.getContext('2d')!.getImageData(100, 7, 1, 1).data];
  expect(await files.getByRole('img', { name: 'd.ppm' }).evaluate(pixel)).toEqual([50, 7, 200, 255]);
  expect(String((await playground.download(playground.button('Download sums.csv'))).bytes)).toBe('1,2,3\n');
});
