import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { bytesLike, fuzz, jsonLike } from '../../tests/support/fuzz.ts';
import { SAVED_PROJECT } from '../../tests/support/saved-project.ts';
import { createProject, fileNameProblem, type Project } from '../project/project.ts';
import { decodeFile, mergeContents, namesOf } from './contents.ts';
import { LIMITS } from './limits.ts';
import { openEntries, readAdditions } from './open.ts';
import { writeProjectZip } from './project-zip.ts';

type Files = Record<string, string | Uint8Array>;

const bytesOf = (content: string | Uint8Array) => (typeof content === 'string' ? strToU8(content) : content);
const entry = (path: string, content: string | Uint8Array) => ({
  path,
  size: content.length,
  read: async () => bytesOf(content),
});
const entries = (files: Files) => Object.entries(files).map(([path, content]) => entry(path, content));
const zipOf = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, bytesOf(content)])));
const openZip = (bytes: Uint8Array) => openEntries([entry('a.zip', bytes)]);
const unpacked = async (project: Project): Promise<Files> => unzipSync(await writeProjectZip(project));

describe('text', () => {
  const text = '// Café “x”\nint a;\n';
  const wide = Buffer.from(text.replaceAll('\n', '\r\n'), 'utf16le');
  test.each(
    Object.entries({
      'UTF-8 with a BOM': Buffer.from(`\uFEFF${text}`),
      CRLF: Buffer.from(text.replaceAll('\n', '\r\n')),
      'UTF-16LE': Buffer.concat([Buffer.of(0xff, 0xfe), wide]),
      'UTF-16BE': Buffer.concat([Buffer.of(0xfe, 0xff), Buffer.from(wide).swap16()]),
      'UTF-16 with no BOM': wide,
      'Windows-1252': Buffer.from('// Caf\xe9 \x93x\x94\nint a;\n', 'latin1'),
    }),
  )('%s is decoded', (_, bytes) => expect(decodeFile('a.cpp', bytes)).toEqual({ name: 'a.cpp', text }));

  test('lines in UTF-8 survive beside lines in Latin-1', () => {
    const bytes = Buffer.concat([Buffer.from('// é\n', 'latin1'), Buffer.from('"π"\n')]);
    expect(decodeFile('a.h', bytes)).toEqual({ name: 'a.h', text: '// é\n"π"\n' });
  });

  test("a program's data keeps every byte", () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.uint8Array(), fc.string({ unit: fc.constantFrom('a', '\r', '\n', 'é', '\uFEFF') }).map(bytesOf)),
        (bytes) => {
          const file = decodeFile('table.csv', bytes);
          expect([...('text' in file ? strToU8(file.text) : file.bytes)]).toEqual([...bytes]);
        },
      ),
    );
  });
});

describe('our zip', () => {
  test('format 1 opens for ever', async () => {
    const opened = await openZip(readFileSync('tests/cases/released/0.1.0/project.zip'));
    expect(opened.saved).toEqual({ project: SAVED_PROJECT, hasOwnCMake: false, notes: [] });
  });

  test('any project comes back as it was', async () => {
    const odd = [
      'CMakeLists.txt',
      'syclpad.json',
      'build/a.h',
      '.git/x',
      'a.pdf',
      '${a} "b".cpp',
      '__proto__',
      'e\u0301.h',
      '.DS_Store',
      'C:/a.h',
      'a.zip',
    ];
    const name = fc.oneof(fc.constantFrom(...odd), fc.string({ minLength: 1 }));
    const files = fc.array(fc.record({ name, text: fc.string({ unit: 'binary' }) }), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(files, fc.string(), async (all, command) => {
        fc.pre(
          all.every(
            (file, index) => !fileNameProblem(file.name, all.slice(0, index)) && !file.text.startsWith('\uFEFF'),
          ),
        );
        const project = createProject({ files: all, command });
        expect((await openZip(await writeProjectZip(project))).saved).toEqual({
          project,
          hasOwnCMake: false,
          notes: [],
        });
      }),
    );
  });

  test('edits made elsewhere count, in a folder with a build inside it', async () => {
    const files = {
      ...(await unpacked(SAVED_PROJECT)),
      'main.cpp': '\uFEFFint main() {}\r\n',
      'new.h': '',
      'out/CMakeCache.txt': '',
      'out/answer': '',
    };
    delete files['data/dots.bin' as never];
    const { saved, notes, title } = await openEntries(
      Object.entries(files).map(([path, content]) => entry(`work/${path}`, content)),
    );
    expect(title).toBe('work');
    expect(saved?.project).toEqual({
      ...SAVED_PROJECT,
      files: [{ name: 'main.cpp', text: 'int main() {}\n' }, SAVED_PROJECT.files[1], { name: 'new.h', text: '' }],
      dataFiles: [],
    });
    expect(notes).toEqual([
      'Skipped as build or tool folders: out/',
      'No longer there: data/dots.bin',
      'Added since the download: new.h',
    ]);
  });

  test('no manifest costs a source', async () => {
    const files = await unpacked(SAVED_PROJECT);
    const manifests = jsonLike(JSON.parse(Buffer.from(files['syclpad.json']).toString()));
    await fuzz('zip manifests', manifests, { runs: 200 }, async (manifest) => {
      const { contents } = await openEntries(entries({ ...files, 'syclpad.json': JSON.stringify(manifest) }));
      expect(namesOf(contents)).toContain('main.cpp');
    });
  });

  test('an edited CMakeLists.txt is kept', async () => {
    const { saved } = await openZip(zipOf({ ...(await unpacked(SAVED_PROJECT)), 'CMakeLists.txt': '# mine' }));
    expect(saved?.hasOwnCMake).toBe(true);
    expect(saved?.project.files.at(-1)).toEqual({ name: 'CMakeLists.txt', text: '# mine' });
  });

  test.each([
    ['{"format":2}', /format 2, from a newer syclpad.*only the files are opened/],
    ['{"format":1', /syclpad.json cannot be used.*only the files are opened/],
  ])('the manifest %s costs no source', async (manifest, note) => {
    const opened = await openZip(zipOf({ 'syclpad.json': manifest, 'a.cpp': 'int a;' }));
    expect(opened.saved).toBeUndefined();
    expect(namesOf(opened.contents)).toContain('a.cpp');
    expect(opened.notes[0]).toMatch(note);
  });
});

describe("anyone's zip or folder", () => {
  test('the top folder goes, and what is skipped is named', async () => {
    const names = ['src/a.cpp', '.git/HEAD', 'build/a.o', 'build/compile_commands.json', 'slides.pptx', '.DS_Store'];
    const opened = await openZip(
      zipOf({ ...Object.fromEntries(names.map((name) => [`course-main/${name}`, 'x'])), '__MACOSX/._a': '' }),
    );
    expect(opened.title).toBe('course-main');
    expect(namesOf(opened.contents)).toEqual(['build/compile_commands.json', 'src/a.cpp']);
    expect(opened.notes).toEqual([
      'Skipped as build or tool folders: .git/, build/',
      'Skipped as documents, fonts or videos: slides.pptx',
    ]);
  });

  test('no path leaves the folder', async () => {
    const zip = zipSync({
      '../up.cpp': strToU8('x'),
      '/root.cpp': strToU8('x'),
      'a\\..\\..\\b.cpp': strToU8('x'),
      'C:\\c.cpp': strToU8('x'),
      link: [strToU8('/etc'), { os: 3, attrs: 0o120777 * 0x10000 }],
      'in\\ok.cpp': strToU8('x'),
      'ok.h': strToU8('x'),
    });
    const { contents, notes } = await openZip(zip);
    expect(namesOf(contents)).toEqual(['in/ok.cpp', 'ok.h']);
    expect(notes).toEqual([
      'Skipped outside the folder: ../up.cpp, /root.cpp, a/../../b.cpp and 1 more',
      'Skipped as symbolic links: link',
    ]);
  });

  test('past a limit nothing is read', async () => {
    const unread = (count: number, size: number) =>
      Array.from({ length: count }, (_, index) => ({
        path: `${index}.h`,
        size,
        read: () => Promise.reject(new Error('read')),
      }));
    await expect(openEntries(unread(LIMITS.files + 1, 1))).rejects.toThrow('at most 3000 can be opened');
    await expect(openEntries(unread(5, LIMITS.fileBytes))).rejects.toThrow('the files hold 160 MiB');
    expect((await openEntries(unread(1, LIMITS.fileBytes + 1))).notes).toEqual(['Skipped as larger than 32 MiB: 0.h']);
  });

  test('a size that lies is refused', async () => {
    const zip = Buffer.from(zipOf({ 'a.cpp': new Uint8Array(2_000_000) }));
    zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
    await expect(openZip(zip)).rejects.toThrow('a.cpp does not match its size and checksum');
    await expect(openZip(zip.subarray(0, -30))).rejects.toThrow('a.zip is not a whole zip');
  });

  test('a damaged zip gives an error, and never other contents', async () => {
    const texts = ['int main() { return 1234567; }', 'x'.repeat(500)];
    const whole = zipSync({ 'a.cpp': [strToU8(texts[0]!), { level: 0 }], 'b.h': strToU8(texts[1]!) });
    await fuzz('zips', bytesLike(whole), { runs: 1000 }, async (zip) => {
      for (const { text } of (await openZip(zip)).contents.files) expect(texts).toContain(text);
    });
  });

  test("a toolchain's outputs are told from data", async () => {
    const { binaries } = await openEntries(
      entries({ 'a.o': '\x7fELF\0', 'b.a': '!<arch>\n', 'a.png': Uint8Array.of(0x89, 0x50, 0) }),
    );
    expect(binaries.map(({ name }) => name)).toEqual(['a.o', 'b.a']);
  });

  test('added files keep their folder, and say what they replace', async () => {
    const { contents } = await readAdditions(entries({ 'data/a.txt': '1', 'main.cpp': 'new', include: 'x' }));
    const { merged, ...account } = mergeContents(SAVED_PROJECT, contents);
    expect(namesOf(merged)).toEqual(['main.cpp', 'include/the answer.hpp', 'data/a.txt', 'data/dots.bin']);
    expect(account).toEqual({
      added: ['data/a.txt', 'main.cpp'],
      replaced: ['main.cpp'],
      refused: [expect.stringContaining('Skipped include')],
    });
  });
});
