export const HELP = `Usage:
  syclpad [serve] [--port N]                            Serve the playground on this computer
  syclpad run [OPTIONS] [FLAGS] INPUT... [-- ARG...]    Build and run a SYCL program, or run an executable from cc
  syclpad cc [OPTIONS] [FLAGS] INPUT...                 Compile and link, as icpx or clang++ does
  syclpad devices [OPTIONS]                             List the devices, as sycl-ls does
  syclpad inspect FILE [--json] [--extract DIR]         Show, or write out, the device images in a file of ours or of DPC++'s
                  [--node N] [--all | --hex | --disassemble]
  syclpad link [OPTIONS] [FLAGS] FILE... [-- ARG...]    Print a share link, which holds the files and their headers
               [--base URL] [--notes FILE] [--expected FILE] [--input FILE] [--data PATH]...
  syclpad run [OPTIONS] LINK [--save DIR] [-- ARG...]   Run a share link, which can reach none of your files
  syclpad agent [--port N] [--allow-origin URL]...      Lend this computer's CUDA and OpenCL devices to the playground
                [--time-limit SECONDS] [--memory-limit MIB]

Options:
  --agent URL             Add the devices of a running agent
  --report FILE           Write a JSON report, on failure too
  --time-limit SECONDS    Stop the program after that long (run and link)
  --output-limit MIB      Change how much a program may print (run only)
  --build-time-limit S    Change how many seconds one step of a build may take
  --trace FILE            Write the run's timeline as a Chrome trace (run only)
  --toolchain NAME        The release to model: dpcpp-2025.3 (the default), -2022.09, -2021.10, -2021.09 or -2020.02
  --fix NAME              Turn one of the release's defects off
  --defect NAME           Turn a defect on, in any release
  --fault NAME            The build's temporary folder: tmp-foreign-leftovers or tmp-full
  --machine FILE          Simulate the devices of a sycl-ls or clinfo -l listing, or a stock machine such as cpu-and-cuda
  --check                 Run under the checker
  --help, --version

Flags are the compiler's. The common ones:
  -fsycl                            Compile kernels too (run implies it)
  -fsycl-targets=A,B                spir64 (the default), native_cpu, wgsl, or another of DPC++'s targets
  -c  -o FILE  -O0..3  -std=c++20  -DNAME  -IDIR  -Wall
  -ccc-print-phases, -###           Print the action graph, or its jobs, and build nothing
  -fsycl-dump-device-code=DIR       Write each device image to a file

The environment chooses the device:
  ONEAPI_DEVICE_SELECTOR='native_cpu:*' syclpad run main.cpp
  ONEAPI_DEVICE_SELECTOR='webgpu:*' syclpad run main.cpp

Exit status: the program's own; 1 if the build fails or the checker finds an error; 2 for a wrong call; 124 after the time limit.
`;
