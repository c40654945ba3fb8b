import { expect, it } from 'vitest';
import { readOutline } from '../ir/text/outline.ts';
import { withSubmissionSites } from './submission-sites.ts';

it("gives each of the user's calls that submit a command an address of its own, and marks no other", () => {
  const { symbols } = readOutline(`define void @user() !dbg !1 {
  call void @"_ZN4sycl5queue11single_taskIZ4mainE3$_0EENS_5eventERKT_"(ptr %0), !dbg !2
  call void @_ZN4sycl5queue4waitENS_6detail9call_siteE(ptr %0), !dbg !3
  invoke void @_ZN4sycl5queue6memcpyEPvPKvy(ptr %0)
          to label %1 unwind label %2, !dbg !4
}
define void @library() {
  call void @_ZN4sycl5queue6memcpyEPvPKvy(ptr %0)
}`);
  const marked = withSubmissionSites(symbols);
  const marks = marked.get('user').text.matchAll(/i32 (\d)\), ptr @__syclpad_submission_site\n.*queue\d+([a-z_]+)/g);
  expect([...marks].map(([, site, member]) => `${site} ${member}`)).toEqual(['0 single_task', '1 memcpy']);
  expect(marked.get('sycl.sites').text).toContain('[2 x i8]');
  expect(marked.get('library')).toBe(symbols.get('library'));
});
