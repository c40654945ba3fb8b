/** Which of the modelled releases is nearest to the one that a report was made with. */
import type { Release } from '../../releases.ts';
import type { Line } from './lines.ts';

export interface Dating {
  readonly release: Release;
  readonly line: number;
  readonly quote: string;
  /** A version says what was used. A date only says what existed. */
  readonly isVersion: boolean;
}

/** The last month, as year * 100 + month, for which each old release stands. */
const ERAS: readonly (readonly [Release, number])[] = [
  ['dpcpp-2020.02', 202012],
  ['dpcpp-2021.09', 202109],
  ['dpcpp-2021.10', 202203],
  ['dpcpp-2022.09', 202306],
];

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MONTH = `(${MONTHS.join('|')})[a-z]{0,6}\\.?`;

type Reader = (parts: readonly string[]) => number;

const yearAndMonth: Reader = ([year, month]) => Number(year) * 100 + Number(month);
const namedMonth: Reader = ([month = '', year]) => Number(year) * 100 + MONTHS.indexOf(month) + 1;
/** intel/llvm took a new major version about every six months: 11 in the first half of 2020. */
const clangMajor: Reader = ([major]) =>
  (2020 + Math.floor((Number(major) - 11) / 2)) * 100 + (Number(major) % 2 === 1 ? 4 : 10);

/** The most telling first. */
const FORMS: readonly (readonly [RegExp, Reader, isVersion: boolean])[] = [
  [/Compiler 20\d\d\.\d[\d.]{0,6} \(20\d\d\.[\d.x]{1,8}\.(20\d\d)(\d\d)\d\d\)/, yearAndMonth, true],
  [
    /\b(?:sycl|dpcpp|nightly|DPC\+\+(?: version| daily| release)?\**:?\**)[-/ ]`?(?:sycl-)?(20[12]\d)-?(0[1-9]|1[0-2])(?:-?\d\d)?\b/i,
    yearAndMonth,
    true,
  ],
  [
    /(?:oneAPI|icpx|DPC\+\+|Compiler)[^\d\n]{0,30}(202\d)\.(\d)\b/,
    ([year, update]) => Number(year) * 100 + Math.max(Number(update) * 3 - 2, 1),
    true,
  ],
  [/\bclang(?: version |-)([12]\d)\b/, clangMajor, true],
  [/(?:^|[\s(])(20[12]\d)-(0[1-9]|1[0-2])-[0-3]\d\b/, yearAndMonth, false],
  [new RegExp(String.raw`\b${MONTH}(?: \d\d?(?:th|st|nd|rd)?,?)? (20[12]\d)\b`), namedMonth, false],
];

export function findRelease(lines: readonly Line[]): Dating | undefined {
  const found = FORMS.flatMap(([pattern, read, isVersion]) => {
    const line = lines.find(({ text }) => pattern.test(text));
    const [quote, ...parts] = pattern.exec(line?.text ?? '') ?? [];
    if (!line || quote === undefined) return [];
    const release = ERAS.find(([, last]) => read(parts) <= last)?.[0] ?? 'dpcpp-2025.3';
    return { release, line: line.number, quote: quote.replace(/^[\s(]/, ''), isVersion };
  });
  return found[0];
}
