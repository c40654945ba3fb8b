import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bytesLike, fuzz, jsonLike, textsLike } from '../../tests/support/fuzz.ts';
import { createProject } from '../project/project.ts';
import { DEFAULT_TOOLCHAIN, DEFECT_NAMES, FAULT_NAMES, RELEASE_NAMES } from '../releases.ts';
import { decodeBase62, encodeBase62 } from './base62.ts';
import { encodeContent, versionCaveat } from './content.ts';
import { DICTIONARY } from './dictionary.ts';
import { unwrap, wrap } from './envelope.ts';
import { LinkError } from './link-error.ts';
import { fragmentIn, mendedPath } from './link-mark.ts';
import { createLink, readLink } from './link.ts';
import released from './released-links.json' with { type: 'json' };

const BASE = 'https://example.org/courses/syclpad/';
const CASES = new URL('../../tests/cases/run/', import.meta.url);
const dictionary = Buffer.from(DICTIONARY);

const stateOf = (text: string, parts = {}) => ({
  project: createProject({ files: [{ name: 'main.cpp', text }], command: 'icpx -fsycl main.cpp', ...parts }),
  device: 'webgpu:0',
  check: false,
  view: { pane: 'output', file: 'main.cpp' },
});
const STATE = stateOf(readFileSync(new URL('api-queues.cpp', CASES), 'utf8').slice(0, 900));
const LINK = createLink(STATE, BASE);
const START = LINK.indexOf('#v1.') + 4;

/** A link with a true checksum around any content, compressed by another implementation. */
const forge = (content: string | Uint8Array) => `#${wrap(deflateRawSync(content, { dictionary }))}`;
const forgeHead = (head: object) =>
  forge(`${JSON.stringify({ syclpad: '0.1.0', files: [['a.cpp', 0]], command: '', ...head })}\n`);

function problemOf(text: string) {
  try {
    readLink(text);
    return 'none';
  } catch (error) {
    if (error instanceof LinkError) return error.problem;
    throw error;
  }
}

describe('a link', () => {
  it('gives back any state', () => {
    const text = fc.string({ unit: 'binary' });
    const stem = fc.stringMatching(/^[\w é"'#-]{1,12}$/);
    const project = fc.record({
      files: fc.array(fc.tuple(stem, text), { minLength: 1 }).map((all) =>
        all.map(([name, text], index) => ({
          name: `src ${index}/${name}`,
          text: index === 1 ? `\uFEFF${text}\r\n` : text,
        })),
      ),
      dataFiles: fc.array(fc.uint8Array()).map((all) => all.map((bytes, index) => ({ name: `${index}.bin`, bytes }))),
      ...{ command: text, programArguments: text, input: text, machine: text, notes: text, expectedOutput: text },
      timeLimitSeconds: fc.option(fc.double({ min: 0.1, max: 1e6, noNaN: true }), { nil: undefined }),
      toolchain: fc.record({
        release: fc.constantFrom(...RELEASE_NAMES),
        fixes: fc.subarray(DEFECT_NAMES.slice(0, 5)),
        defects: fc.subarray(DEFECT_NAMES.slice(5)),
        faults: fc.subarray(FAULT_NAMES),
      }),
    });
    const state = fc.record({ project, device: fc.string(), check: fc.boolean(), view: fc.record({ pane: text }) });
    fc.assert(
      fc.property(state, (sent) => {
        const link = createLink(sent, `${BASE}#old`);
        expect(link).toMatch(/^https:\/\/example.org\/courses\/syclpad\/#v1\.[A-Za-z0-9]+$/);
        expect(readLink(link)).toEqual({ ...sent, syclpadVersion: expect.stringMatching(/^\d+\./) });
      }),
      { numRuns: 200 },
    );
  });

  it('holds any 60 lines of the test programs in 2,000 characters, as standard deflate', () => {
    const names = readdirSync(CASES).filter((name) => name.endsWith('.cpp'));
    expect(names.length).toBeGreaterThan(50);
    for (const name of names) {
      const state = stateOf(readFileSync(new URL(name, CASES), 'utf8').split('\n').slice(0, 60).join('\n'));
      const link = createLink(state, BASE);
      expect(link.length, name).toBeLessThanOrEqual(2000);
      expect(inflateRawSync(unwrap(link), { dictionary }).equals(encodeContent(state)), name).toBe(true);
    }
  });

  it('carries no trust, and no key that it does not know', () => {
    expect(createLink(stateOf('', { untrusted: true, agentUrl: 'secret' }), BASE)).toBe(createLink(stateOf(''), BASE));
  });

  it('writes any bytes in letters and digits', () => {
    fc.assert(
      fc.property(
        fc.uint8Array({ size: 'medium' }),
        (bytes) => void expect(decodeBase62(encodeBase62(bytes))).toEqual(bytes),
      ),
    );
    const highest = new Uint8Array(64).fill(255);
    for (let size = 0; size <= 64; size++)
      expect(decodeBase62(encodeBase62(highest.slice(0, size)))).toEqual(highest.slice(0, size));
  });
});

describe('format 1, for ever', () => {
  it('keeps its dictionary', () => {
    expect(createHash('sha256').update(DICTIONARY).digest('hex')).toBe(
      'bf3710f9609d1af7001f6d1fb244796e204cb63906c2db72b379e3e55134e0a0',
    );
  });

  it.each(released)('opens $about', ({ link, holds }) => {
    const { project, ...rest } = readLink(link);
    const dataFiles = project.dataFiles.map(({ name, bytes }) => ({ name, bytes: [...bytes] }));
    expect({ ...rest, project: { ...project, dataFiles } }).toMatchObject(holds);
  });
});

describe('after chat and mail', () => {
  const wrapped = (separator: string, width = 72) => LINK.match(new RegExp(`.{1,${width}}`, 'g'))!.join(separator);
  it.each(
    Object.entries({
      'as a bare fragment': LINK.slice(START - 3),
      'percent-encoded': encodeURIComponent(LINK),
      'percent-encoded twice': encodeURIComponent(encodeURIComponent(LINK)),
      'with every character encoded': LINK.replace(/./g, (c) => `%${c.charCodeAt(0).toString(16)}`),
      'behind a link checker': `https://safe.example/?url=${encodeURIComponent(LINK)}&data=05%7C01&reserved=0`,
      'behind a mail filter': `https://filter.example/v3/__${LINK.replace('#', '*')}__;Iw!!abc$`,
      wrapped: wrapped('\r\n'),
      'wrapped in its prefix': wrapped('\n', START - 2),
      'wrapped and quoted': `> > ${wrapped('\n> > ')}`,
      'wrapped, then pasted into an address bar': wrapped('%20'),
      'with soft line breaks': wrapped('=\r\n'),
      'with invisible break points': wrapped('\u200b'),
      'with encoded break points': wrapped('%E2%80%8B'),
      'with HTML break points': wrapped('<wbr>'),
      'in angle brackets': `<${LINK}>`,
      'in a sentence': `See (${LINK}), and tell me.`,
      'in Markdown': `[my program](${LINK})`,
      'in Markdown, shortened for show': `[${LINK.slice(0, 80)}…](${LINK})`,
      'in colour, line by line': LINK.replace(/.{1,70}/g, '\x1b[34m$&\x1b[0m\n'),
      'in Slack markup': `<${LINK}|my program>`,
    }),
  )('a link opens %s', (_, text) => expect(readLink(text)).toMatchObject(STATE));

  it.each(['\n', '\r\n> > ', '=\r\n', '\u200b', '%20', '%0A%3E%20'])(
    'a pasted link is noticed wherever %j breaks its start',
    (joint) => {
      for (let at = START - 4; at < START + 10; at++)
        expect(readLink(fragmentIn(`See ${LINK.slice(0, at)}${joint}${LINK.slice(at)}.`))).toMatchObject(STATE);
      expect(fragmentIn(`Fixed in #v1.2${joint}according to the notes of that release`)).toBeUndefined();
    },
  );

  it('a path whose # was encoded is mended, and stays on its host', () => {
    const fragment = LINK.slice(START - 4);
    for (const mark of ['%23', '%2523'])
      expect(mendedPath(`/a/embed.html${mark}${fragment.slice(1)}).`)).toBe(`/a/embed.html${fragment}).`);
    expect(mendedPath(`/\\/other.example/%23${fragment.slice(1)}`)).toBe(`/other.example/${fragment}`);
    expect(mendedPath('/notes%23v1.html')).toBeUndefined();
  });

  it('a link cut anywhere is called truncated', () => {
    for (let end = START - 4 + 1; end < LINK.length; end++)
      expect(problemOf(LINK.slice(0, end)), `${end}`).toBe('truncated-link');
    expect(problemOf(`${LINK.slice(0, 200)}... and so on`)).toBe('truncated-link');
    expect(() => readLink(LINK.slice(0, -25))).toThrow('its last 25 characters are missing');
  });

  it('a link with any character changed, or some lost or added inside, is called mangled', () => {
    for (let at = START; at < LINK.length; at++) {
      const [before, after] = [LINK.slice(0, at), LINK.slice(at + 1)];
      expect(problemOf(before + (LINK[at] === 'x' ? 'y' : 'x') + after), `${at}`).toBe('mangled-link');
      if (at < LINK.length - 8) expect(problemOf(before + after), `${at}`).toBe('mangled-link');
    }
    expect(() => readLink(`${LINK.slice(0, 100)}...${LINK.slice(-40)}`)).toThrow('lost from its middle');
    expect(() => readLink(`${LINK.slice(0, 100)}abc${LINK.slice(100)}`)).toThrow('added to its middle');
    expect(problemOf(LINK.toLowerCase())).toBe('mangled-link');
    expect(problemOf(LINK.replace('#v1.', '#x1.'))).toBe('mangled-link');
    expect(problemOf(BASE)).toBe('not-a-link');
  });
});

describe('from a newer version', () => {
  const toolchain = { ...DEFAULT_TOOLCHAIN, release: 'dpcpp-2031.1' };
  it('a later format, or a later name, is refused as such', () => {
    expect(() => readLink(LINK.replace('#v1.', '#v2.'))).toThrow(/newer version of syclpad: it has format 2/);
    expect(() => readLink(forgeHead({ syclpad: '99.0.0', toolchain }))).toThrow(/99\.0\.0 made it.*toolchain\.release/);
    expect(problemOf(forgeHead({ toolchain }))).toBe('mangled-link');
  });

  it('what can be read opens with a caveat', () => {
    expect(versionCaveat(readLink(forgeHead({ syclpad: '99.0.0', novelty: 1 })))).toContain('newer version');
    expect(versionCaveat(readLink(LINK))).toBeUndefined();
  });
});

describe('a hostile link', () => {
  it('is refused past the limits', () => {
    expect(problemOf(forge(new Uint8Array(64 << 20)))).toBe('oversized-link');
    expect(problemOf(forgeHead({ files: Array.from({ length: 1001 }, (_, n) => [`${n}.cpp`, 0]) }))).toBe(
      'oversized-link',
    );
    expect(() => createLink(stateOf('x'.repeat(17 << 20)), BASE)).toThrow('more than 16 MiB');
  });

  it('cannot name a file outside its project, or lie about sizes', () => {
    expect(problemOf(forgeHead({}))).toBe('none');
    for (const file of [
      ['../a.cpp', 0],
      ['/etc/a.cpp', 0],
      ['a.cpp', 5],
      ['a.cpp', -1],
    ]) {
      expect(problemOf(forgeHead({ files: [file] }))).toBe('mangled-link');
    }
  });

  it('ends in a value or a LinkError at every layer', async () => {
    const content = encodeContent(readLink(released[1].link));
    const [head, body] = [content.subarray(0, content.indexOf(10)), content.subarray(content.indexOf(10))];
    const links = fc.oneof(
      textsLike([LINK, encodeURIComponent(LINK), `> [a](${LINK})<wbr>&gt;`]),
      bytesLike(unwrap(LINK)).map((bytes) => `#${wrap(bytes)}`),
      bytesLike(content).map(forge),
      jsonLike(JSON.parse(Buffer.from(head).toString())).map((json) =>
        forge(Buffer.concat([Buffer.from(JSON.stringify(json)), body])),
      ),
    );
    await fuzz('links', links, { runs: 1000, refusal: LinkError }, readLink);
  });
});
