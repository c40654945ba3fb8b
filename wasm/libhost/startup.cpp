#include <stdio.h>
#include <unistd.h>

namespace {

[[gnu::constructor(101)]] void prepare_process() {
  // The process batches output itself. With nothing held here, a prompt shows before its answer is read, and neither
  // a crash nor Stop loses anything.
  setvbuf(stdout, nullptr, _IONBF, 0);
  // See engine/process/wasi/file-system.ts.
  chdir("/project");
}

} // namespace
