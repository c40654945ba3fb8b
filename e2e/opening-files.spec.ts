import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test, WITHOUT_COMPILER } from './support/fixtures.ts';
import { type Playground, SUCCESS } from './support/playground.ts';
import { chooseInProjectMenu, dropOnEditor, fileOnDisk, type Files, folderOnDisk } from './support/project-menu.ts';

const COURSE: Files = {
  'CMakeLists.txt': `project(course)
find_package(IntelSYCL REQUIRED)
find_package(MKL)
option(ANSWERS "Build the answers" OFF)
add_library(maths STATIC lib/maths.cpp)
target_include_directories(maths PUBLIC lib/include)
function(exercise name)
  add_executable(\${name} \${name}/main.cpp)
  target_compile_definitions(\${name} PRIVATE NAME="\${name}")
  target_link_libraries(\${name} maths)
endfunction()
exercise(task)
if(ANSWERS)
  exercise(answer)
endif()`,
  'lib/include/maths.hpp': 'int twice(int);\n',
  'lib/maths.cpp': '#include <maths.hpp>\nint twice(int n) { return 2 * n; }\n',
  'task/main.cpp': 'int main() {}\n',
  'answer/main.cpp': Buffer.from(
    '\uFEFF#include <cstdio>\r\n#include <maths.hpp>\r\nint main() { std::printf("%s é %d", NAME, twice(21)); }\r\n',
    'utf16le',
  ),
  '.git/HEAD': 'ref',
  'build/old.o': 'x',
};

async function pick(playground: Playground, item: string, ...paths: string[]): Promise<void> {
  const chooser = playground.page.waitForEvent('filechooser');
  await chooseInProjectMenu(playground, item);
  await (await chooser).setFiles(paths);
}

test("drops a course's folder, chooses a program and runs it", async ({ playground }) => {
  await dropOnEditor(playground, folderOnDisk('course', COURSE));
  const dialog = playground.page.getByRole('dialog', { name: 'Open course' });
  await expect(dialog).toContainText('CMakeLists.txt:3: the package MKL is not available here');
  await expect(dialog).toContainText('Skipped as build or tool folders');
  await dialog.getByRole('switch', { name: 'ANSWERS' }).check();
  await dialog.getByLabel('Program').selectOption({ label: 'answer (answer/main.cpp)' });
  await playground.button('Open').click();
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: 'answer é 42' });
});

test('adds a data file, and runs a program that reads it', async ({ playground }) => {
  const source =
    '#include <cstdio>\nint main() { auto *f = std::fopen("in.dat", "rb"); for (int c; (c = std::fgetc(f)) >= 0;) std::printf("%d ", c); }';
  await pick(playground, 'Open files', fileOnDisk('read data.cc', source));
  await expect(playground.page.getByLabel('Command line')).toHaveValue(/'read data.cc'/);
  await pick(playground, 'Add files', fileOnDisk('in.dat', Uint8Array.of(0, 255, 13, 10)));
  await expect(playground.page.getByText('Added in.dat to this project.')).toBeVisible();
  expect(await playground.run()).toEqual({ outcome: SUCCESS, output: '0 255 13 10 ' });
});

test('takes the command from a CMakeLists.txt that is added', async ({ playground }) => {
  await dropOnEditor(
    playground,
    fileOnDisk('CMakeLists.txt', 'add_compile_options(-DN=3)\nadd_executable(app main.cpp)'),
  );
  await playground.button('Take the command from it').click();
  await playground.button('Open').click();
  await expect(playground.page.getByLabel('Command line')).toHaveValue('icpx -fsycl -DN=3 main.cpp -o app');
});

test('downloads a zip, edits it elsewhere, and opens it again', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await pick(playground, 'Open files', 'tests/cases/released/0.1.0/project.zip');
  await expect(playground.editor).toContainText('ANSWER');
  await playground.button('Project').click();
  const files = unzipSync((await playground.download(page.getByRole('menuitem', { name: 'Download zip' }))).bytes);
  expect(strFromU8(files['CMakeLists.txt']!)).toContain('target_compile_options(program PRIVATE -fsycl -DSIX=6)');

  await playground.openLesson('A first kernel');
  await pick(playground, 'Open a folder', folderOnDisk('unpacked', { ...files, 'main.cpp': '// Edited outside\n' }));
  await expect(playground.editor).toContainText('Edited outside');
  await expect(page.getByLabel('Command line')).toHaveValue(/-DSIX=6[^]*SYCL_BE=PI_CUDA/);
  await expect(page.getByRole('heading', { name: 'The answer' })).toBeVisible();
});

test('loses nothing to a file of the same name, a broken zip or an object', async ({ visit }) => {
  const playground = await visit(WITHOUT_COMPILER);
  const { page } = playground;
  await playground.write('// Mine\n');
  const zip = zipSync({ 'repo-main/a.cpp': strToU8('int main() {} // Theirs') });
  await dropOnEditor(playground, fileOnDisk('broken.zip', zip.subarray(0, 40)));
  await expect(page.getByText('Nothing was opened: broken.zip is not a whole zip')).toBeVisible();
  await dropOnEditor(playground, fileOnDisk('empty.a', '!<arch>\n'));
  await expect(page.getByRole('tab', { name: 'Bundle' })).toHaveAttribute('aria-selected', 'true');
  await expect(playground.editor).toContainText('Mine');

  await pick(playground, 'Add files', fileOnDisk('main.cpp', '// Newer\n'));
  await expect(playground.editor).toContainText('Newer');
  await dropOnEditor(playground, fileOnDisk('repo.zip', zip));
  await expect(playground.editor).toContainText('Theirs');

  const texts: string[] = [];
  for (const place of [-1, -2]) {
    await playground.button('My projects').click();
    const saved = playground.savedProjects;
    await expect(saved.nth(1)).toBeVisible();
    await saved
      .nth((await saved.count()) + place)
      .getByRole('button')
      .first()
      .click();
    await expect(page.getByRole('dialog')).toBeHidden();
    texts.push(await playground.read());
  }
  expect(texts.sort()).toEqual(['// Mine\n', '// Newer\n']);
});
