import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { createLink, readLink } from '../../engine/share/link.ts';
import { PROGRAM, useCommand } from '../support/command.ts';

const { folder, read, write, report, syclpad } = useCommand();

describe('a link', () => {
  const OPTIONS = '--base https://example.org/pad/ --toolchain dpcpp-2021.10 --fix kernel-sets --time-limit 60';
  const FILES = '--notes notes.md --expected expected.txt --input typed.txt --data in.txt -DSCALE=10 src/main.cpp';
  let link: string;
  beforeAll(() => {
    write('notes.md', '# Scale');
    write('expected.txt', 'shared 40\r\n');
    write('typed.txt', '4');
    link = syclpad(`link ${OPTIONS} ${FILES} -- shared`).stdout.trim();
  });

  it('holds the files, their headers, the options and the selection variables', () => {
    expect(link).toMatch(/^https:\/\/example\.org\/pad\/#v1\.\w+$/);
    expect(readLink(link).project).toMatchObject({
      files: [{ name: 'src/main.cpp', text: PROGRAM }, { name: 'include/scale.hpp' }, { name: 'in.txt', text: '5' }],
      command: "ONEAPI_DEVICE_SELECTOR='native_cpu:*' icpx -fsycl -DSCALE=10 src/main.cpp",
      toolchain: { release: 'dpcpp-2021.10', fixes: ['kernel-sets'] },
      ...{ programArguments: 'shared', input: '4', notes: '# Scale', timeLimitSeconds: 60 },
    });
  });

  it('runs on its own device, is judged, and saves its files where it is told', () => {
    expect(syclpad(`run --report report.json --save saved <${link}>.`, { selector: '' })).toEqual({
      status: 3,
      stdout: 'shared 40\n',
      stderr: 'to stderr\nsyclpad: note: exercise passed: the output is as expected\n',
    });
    expect(report().launches).toMatchObject([{ backend: 'native_cpu' }]);
    expect(read('saved/out.txt')).toBe('50');
  });

  it('sees nothing of this computer but the selection variables, which replace its own', () => {
    const text = `#include <cstdio>
      #include <initializer_list>
      #if __has_include("${folder}/in.txt") || __has_include(<in.txt>) || __has_include("..${folder}/in.txt")
      #error the build sees a local file
      #elif __has_embed("${folder}/in.txt") || defined(LOCAL) || __has_include(<scale.hpp>)
      #error the build sees a local file
      #endif
      extern "C" char **environ;
      int main() {
        for (char **entry = environ; *entry; entry++) std::puts(*entry);
        for (auto path : {"in.txt", "${folder}/in.txt"}) if (std::fopen(path, "r")) std::puts(path);
        std::fclose(std::fopen("planted.txt", "w"));
      }`;
    write('flags', `${folder}/include -DLOCAL`);
    const state = readLink(link);
    const command = `OWN=1$HOME SYCL_DEVICE_FILTER=cuda icpx -I${folder} -I @${folder}/flags a.cpp -o ${folder}/planted`;
    const project = { ...state.project, files: [{ name: 'a.cpp', text }], command };
    const { status, stdout, stderr } = syclpad(`run ${createLink({ ...state, project }, 'https://example.org/')}`);
    expect({ status, stdout }, stderr).toEqual({
      status: 0,
      stdout: 'OWN=1$HOME\nONEAPI_DEVICE_SELECTOR=native_cpu:*\n',
    });
    expect(stderr).toMatch(/exercise not passed.*\n.*expected line 1: shared 40\n[^]*add --save DIR/);
    expect(readdirSync(folder).join()).not.toContain('planted');
  });

  it('is made from a pasted transcript, a file from Windows and a listing in UTF-16', () => {
    const wide = (text: string) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');
    write('l’été.cc', wide('// é'));
    write('wide.txt', wide('PS C:\\> sycl-ls\r\n[opencl:cpu:0] Intel®, Xéon 3.0 [1]'));
    const pasted = '```\n$ icpx -fsycl\n  l’été.cc -o app\n\n$ N=1 ./app 2\n```';
    expect(readLink(syclpad(['link', '--machine', 'wide.txt', pasted], { selector: '' }).stdout).project).toMatchObject(
      {
        files: [{ name: 'l’été.cc', text: '// é\n' }],
        ...{ command: "N=1 icpx -fsycl 'l’été.cc' -o app", programArguments: '2' },
        machine: expect.stringContaining('Intel®, Xéon'),
      },
    );
  });

  it('cannot send control codes to the terminal, or into the report', () => {
    const project = { ...readLink(link).project, command: 'icpx "--z\x1b]0;a\x07\x9b\u202e" a.cpp' };
    const { stderr } = syclpad(`run --report report.json ${createLink({ ...readLink(link), project }, 'http://a/')}`);
    expect(stderr).toContain('--z\\x1b]0;a\\x07\\x9b\\u202e');
    expect(read('report.json')).toContain('--z\\u001b]0;a\\u0007\\u009b\\u202e');
  });

  it('is refused with the reason when it is not whole', () => {
    expect(syclpad(`run ${link.slice(0, -30)}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('truncated'),
    });
    write('newer.link', link.replace('#v1', '#v2'));
    expect(syclpad('run newer.link')).toMatchObject({ status: 1, stderr: expect.stringContaining('newer version') });
    expect(syclpad(`run -O1 ${link}`)).toMatchObject({ status: 2, stderr: expect.stringContaining("'-O1' cannot go") });
  });
});
