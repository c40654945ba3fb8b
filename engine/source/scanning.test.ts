import { expect, test } from 'vitest';
import { fuzz, textsLike } from '../../tests/support/fuzz.ts';
import { withKernelAttributes } from '../compile/kernel-attributes.ts';
import { surveySource } from '../compile/source-survey.ts';
import { findIncludes } from '../project-files/includes.ts';
import { hasMain, includesOf } from '../project-files/source-facts.ts';
import { memoryFiles } from '../toolchain/files.ts';

const SOURCE = `#define _LIBCPP_A 1 // a
  # include <sycl/sycl.hpp>
#include "a.cpp"
#if __has_include("b.h")
/* c */ int main() { f("d\\"", '"', R"e(")e", [=]() [[sycl::reqd_work_group_size((1), 2), intel::kernel_args_restrict]] {}); }
`;

/** All that reads a source before clang does. */
function scan(text: string) {
  const files = memoryFiles([['a.cpp', text]]);
  surveySource(files, 'a.cpp', []);
  hasMain(text);
  includesOf(text);
  expect(findIncludes(files, ['a.cpp'], []).paths).toEqual(['/project/a.cpp']);
  expect(withKernelAttributes(files).read('/project/a.cpp').length).toBe(files.read('/project/a.cpp').length);
}

test('any source can be scanned, and keeps its columns', () =>
  fuzz('sources', textsLike([SOURCE]), { runs: 500 }, scan));

test.each(['\n', '\r', '\u2028', '/* ', '\\"', 'R"('])('so can a megabyte of %j', (piece) =>
  scan(SOURCE + piece.repeat(2 ** 20 / piece.length)),
);
