/** The options that we know and do not act on, by how much that matters. */
import { option, type Option } from './draft.ts';

/** What it asks for is always so. */
function redundant(names: string): Option {
  return option(names, () => undefined);
}

/** The program's results are the same without it. */
function harmless(reason: string, names: string): Option {
  return option(names, ({ messages }, { spelling }) =>
    messages.add('note', `'${spelling}' has no effect here: ${reason}`),
  );
}

/** A correct program still works without it, but the user does not get what they asked for. */
function ignored(reason: string, names: string): Option {
  return option(names, ({ messages }, { spelling }) => messages.add('warning', `'${spelling}' is ignored: ${reason}`));
}

/** To build without it would give something else than was asked for. */
function refused(reason: string, names: string): Option {
  return option(names, ({ messages }, { spelling }) =>
    messages.add('error', `'${spelling}' is not supported: ${reason}`),
  );
}

export const INERT_OPTIONS: readonly Option[] = [
  redundant(`
    -g -g0 -g1 -g2 -g3 -ggdb* -gdwarf* -gline-tables-only -fsycl-unnamed-lambda -sycl-std=2020 -fexceptions
    -fcxx-exceptions -frtti -fsigned-char -fstrict-aliasing -fno-fast-math -ffp-model=precise -fp-model=precise
    -fsycl-use-bitcode -fsycl-device-obj=llvmir -stdlib=libc++ -m32 -pipe -fno-color-diagnostics -fno-openmp
    -Qunused-arguments -fsycl-instrument-device-code -fsycl-allow-device-image-dependencies`),

  harmless(
    'no native toolchain is used',
    `--cuda-path=* --rocm-path=* --rocm-device-lib-path=* --hip-path=* --gcc-toolchain=* --gcc-install-dir=*
     -fsycl-libspirv-path=* -fno-sycl-libspirv -fsycl-host-compiler=* -fuse-ld=* --sysroot=* -nocudainc -nogpuinc
     -Xcuda-ptxas_ -Xsycl-target-linker_ -Xsycl-target-linker=*_ -ftarget-register-alloc-mode=* -ftarget-compile-fast
     -fsycl-max-parallel-link-jobs=* --offload-compress`,
  ),
  harmless(
    'the host is WebAssembly, linked statically',
    `-march=* -mtune=* -mcpu=* -mavx* -msse* -mfma -xHost -xhost -xCORE* -fPIC -fpic -fPIE -fpie -pie -no-pie -static
     -static-* -rdynamic -s -pthread -fvisibility=* -fvisibility-inlines-hidden -fstack-protector* -fno-stack-protector
     -ffunction-sections -fdata-sections -fomit-frame-pointer -fno-omit-frame-pointer -flink-huge-device-code`,
  ),
  harmless(
    'the optimiser is steered by -O alone',
    `-flto -flto=* -fno-lto -ipo -funroll-loops -fno-unroll-loops -finline-functions -fno-inline -fvectorize
     -fno-vectorize -ftree-vectorize -fsycl-early-optimizations -fno-sycl-early-optimizations
     -fsycl-dead-args-optimization -fno-sycl-dead-args-optimization -fsycl-id-queries-fit-in-int
     -fno-sycl-id-queries-fit-in-int -fsycl-disable-range-rounding -fsycl-range-rounding=* -qopt-* -Rpass*`,
  ),
  harmless(
    'floating-point arithmetic is never rearranged',
    `-ffast-math -funsafe-math-optimizations -ffinite-math-only -fno-math-errno -ffp-model=* -fp-model=* -fp-model_
     -fsycl-fp32-prec-sqrt -foffload-fp32-prec-* -fimf-*`,
  ),
  harmless(
    'messages have one form',
    '-v -fcolor-diagnostics -fdiagnostics-* -fmessage-length=* -ftime-report -ftime-trace',
  ),
  harmless('no such files are written', '-MD -MMD -MP -MF+ -MT+ -MQ+ -save-temps -save-temps=*'),
  harmless('the headers take both the SYCL 2020 and the 1.2.1 spellings', '-sycl-std=* -fno-sycl-unnamed-lambda'),

  ignored('long, size_t and pointers have 32 bits here', '-m64'),
  ignored('the standard library is libc++', '-stdlib=*'),
  ignored('exceptions and RTTI are always on', '-fno-exceptions -fno-cxx-exceptions -fno-rtti'),
  ignored('there is no OpenMP, so its pragmas do nothing', '-fopenmp -fopenmp=* -fopenmp-* -fiopenmp -qopenmp*'),
  ignored("clang's sanitizers are not available", '-fsanitize=* -fsanitize-* -fno-sanitize*'),
  ignored('no profile is written', '-pg --coverage -fprofile-* -fcoverage-mapping -ftest-coverage'),
  ignored('every target links its own entry of an object', '-fsycl-force-target=*'),
  ignored('a kernel cannot call through a pointer on any device here', '-fsycl-allow-func-ptr'),

  refused('the outputs are executables, objects and device IR', '-E -S -M -MM -emit-llvm -shared -r'),
  refused('device code in objects is LLVM IR', '-fno-sycl-use-bitcode -fsycl-device-obj=*'),
  refused(
    'it changes what the program means, and the libraries here are built without it',
    `-fwrapv -ftrapv -fno-strict-overflow -funsigned-char -fno-signed-char -fshort-enums -fshort-wchar -fpack-struct*
     -fsingle-precision-constant -fms-extensions -fpermissive -ffreestanding -nostdlib -nostdinc -nostdinc++`,
  ),
  refused(
    'options cannot be passed through to one tool',
    `-Xclang_ -mllvm_ -Xpreprocessor_ -Wp,* -Wa,* -Xarch_host_ -Xarch_device_ -Xsycl-target-frontend_
     -Xsycl-target-frontend=*_ -fsycl-host-compiler-options=*`,
  ),
  refused('the host is always WebAssembly', '--target=* -target_'),
  refused('every kernel has sub-groups of 32 unless it asks for a size', '-fsycl-default-sub-group-size*'),
  refused('FPGA targets are left out, as in DPC++ 2025.3', '-fintelfpga -Xshardware -Xssimulation'),
  refused("Intel's libraries are not available", '-qmkl* -qtbb -qdaal* -qipp*'),
];
