import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KEPT } from '../app/output/transcript.ts';
import { MOST_REPORTED_LAUNCHES } from '../cli/report.ts';
import { MAX_GROUP_SIZE, Window } from '../engine/codegen/wgsl/abi.ts';
import { MOST_INPUTS } from '../engine/driver/command/parse.ts';
import { MOST_LOG_CHARACTERS, MOST_LOG_EDGES, MOST_LOG_NODES } from '../engine/driver/graph/read-phases.ts';
import {
  MOST_COMMANDS,
  MOST_LINE_CHARACTERS,
  MOST_LINES,
  MOST_SCRIPT_CHARACTERS,
} from '../engine/driver/script/parse-script.ts';
import { INSPECT_LIMITS } from '../engine/inspect/limits.ts';
import { CELL_TIME_LIMIT_SECONDS } from '../engine/lab/order-lab.ts';
import { MAX_PIXELS } from '../engine/pictures/netpbm.ts';
import { describeHostDevice } from '../engine/process/host/descriptions.ts';
import { MAXIMUM_PAGES, STACK_BYTES } from '../engine/process/memory.ts';
import { NESTING_LIMIT } from '../engine/project-files/cmake/syntax.ts';
import { LIMITS } from '../engine/project-files/limits.ts';
import { LONGEST_NAME } from '../engine/project/project.ts';
import { MOST_REPORT_CHARACTERS, MOST_REPORT_LINES } from '../engine/reports/read/read-report.ts';
import { PAGE_BYTES } from '../engine/runtime/device.ts';
import { RUN_LIMITS } from '../engine/runtime/limits.ts';
import { MAX_LISTED_DEVICES, MAX_LISTING_CHARACTERS } from '../engine/runtime/machine-listing.ts';
import { DEFAULT_MESSAGE_BYTES } from '../engine/runtime/memory/message-buffer.ts';
import { MAX_SNAPSHOT_BYTES } from '../engine/runtime/schedule/snapshot.ts';
import { MOST_REPEATS, MOST_SELECTIONS } from '../engine/runtime/selection/journal.ts';
import { MAX_CONTENT_BYTES } from '../engine/share/compression.ts';
import { MAX_FILES } from '../engine/share/content.ts';
import { MAX_BODY_CHARACTERS } from '../engine/share/envelope.ts';
import { NOTES_LIMITS } from '../engine/share/notes-limits.ts';
import { BUILD_LIMITS } from '../engine/toolchain/limits.ts';
import { TRACE_LIMITS } from '../engine/trace/records.ts';
import { LOCAL_MEMORY_BYTES } from '../engine/webgpu/capabilities.ts';
import { GPU_SECONDS_A_LAUNCH, SOFTWARE_STEPS } from '../engine/webgpu/watchdog.ts';
import { ASSIST_LIMIT_MS } from '../workers/browser/compiler.ts';

const UNITS = { ' KiB': 2 ** 10, ' MiB': 2 ** 20, ' GiB': 2 ** 30 };

/** The figures of each row that has any, by its first cell. */
function documented() {
  const page = readFileSync(new URL('../docs/limits.md', import.meta.url), 'utf8');
  const rows = Array.from(page.matchAll(/^\| (.+?) +\|(.*)/gm), ([, what, cells]) => [
    what,
    Array.from(cells.matchAll(/(\d[\d,]*)( [KMG]iB|²)?/g), ([, digits, unit]) => {
      const number = Number(digits.replaceAll(',', ''));
      return number * (unit === '²' ? number : (UNITS[unit] ?? 1));
    }),
  ]);
  return Object.fromEntries(rows.filter(([, figures]) => figures.length > 0));
}

test("every figure in the tables of docs/limits.md is the code's", () => {
  const cpu = describeHostDevice(1);
  expect(documented()).toEqual({
    'A source or a header': [BUILD_LIMITS.sourceBytes],
    'A file that the command reads': [BUILD_LIMITS.fileBytes],
    'A zip': [LIMITS.zipBytes, LIMITS.entries],
    'Files opened from a zip or a folder': [LIMITS.files, LIMITS.totalBytes],
    "A file's name, with its folders": [LONGEST_NAME],
    'Inputs of one compiler command': [MOST_INPUTS],
    'A link': [MAX_BODY_CHARACTERS, MAX_FILES, MAX_CONTENT_BYTES],
    'Notes that are formatted, and not plain': NOTES_LIMITS.map(({ most }) => most),
    'Nesting in a `CMakeLists.txt`': [NESTING_LIMIT],
    'Pasted commands': [MOST_SCRIPT_CHARACTERS, MOST_LINES, MOST_COMMANDS, MOST_LINE_CHARACTERS],
    'A pasted `-ccc-print-phases` log': [MOST_LOG_CHARACTERS, MOST_LOG_NODES, MOST_LOG_EDGES],
    'A pasted bug report': [MOST_REPORT_CHARACTERS, MOST_REPORT_LINES],
    'A device listing': [MAX_LISTING_CHARACTERS, MAX_LISTED_DEVICES],

    'One step of the action graph': [BUILD_LIMITS.stepSeconds],
    'A file that one step writes': [BUILD_LIMITS.fileBytes],
    'Warnings from one step': [BUILD_LIMITS.warnings],
    'Precompiled headers that are kept': [BUILD_LIMITS.keptHeaders],
    'A check or a completion while typing': [ASSIST_LIMIT_MS / 1000],

    Memory: [(MAXIMUM_PAGES + 1) * PAGE_BYTES, PAGE_BYTES],
    'USM allocations and buffers at a time': [RUN_LIMITS.allocations],
    'Queues at a time': [RUN_LIMITS.queues],
    'Allocations that fail': [RUN_LIMITS.failedAllocations],
    "The stack, and a kernel's on the CPU": [STACK_BYTES],
    'Commands that are submitted and unfinished': [RUN_LIMITS.unfinishedCommands],
    'Commands whose profiling times are kept': [RUN_LIMITS.profiledCommands],
    'Standard output and error': [RUN_LIMITS.outputBytes],
    'Files that a program writes': [RUN_LIMITS.fileBytes, RUN_LIMITS.files],
    'Open files': [RUN_LIMITS.openFiles],
    'What one launch prints': [DEFAULT_MESSAGE_BYTES],
    'Different warnings': [RUN_LIMITS.warnings],
    'A launch on WebGPU': [GPU_SECONDS_A_LAUNCH],
    "A work-item on a browser's software adapter": [SOFTWARE_STEPS],
    'A cell of the order lab': [CELL_TIME_LIMIT_SECONDS],

    'Work-items in a group': [cpu.maxWorkGroupSize, MAX_GROUP_SIZE],
    'Local memory': [cpu.localMemoryBytes, LOCAL_MEMORY_BYTES],
    'Private memory of a work-item': [Window.private.size],
    "A kernel's captures": [Window.arguments.size],

    'The end of the output, in the page': [KEPT.lines, KEPT.characters],
    'A Netpbm picture': [MAX_PIXELS],
    'Launches in the report': [MOST_REPORTED_LAUNCHES],
    'A trace': [TRACE_LIMITS.commands, TRACE_LIMITS.details],
    'A snapshot of memory': [MAX_SNAPSHOT_BYTES],
    'Choices of a device or an image': [MOST_SELECTIONS, MOST_REPEATS],

    'An inspected file': [INSPECT_LIMITS.fileBytes],
    'All that is decompressed from it': [INSPECT_LIMITS.decompressedBytes],
    'Containers inside containers': [INSPECT_LIMITS.nesting],
    'Nodes and fields': [INSPECT_LIMITS.parts],
    'Passes over the same bytes': [INSPECT_LIMITS.passes],
    'Problems reported': [INSPECT_LIMITS.problems],
    'Code that is disassembled': [INSPECT_LIMITS.disassembledBytes],
    'Reading, or one disassembly': [INSPECT_LIMITS.seconds],
  });
});
