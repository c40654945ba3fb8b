import { describe, expect, test } from 'vitest';
import { fuzz, textsLike } from '../../../tests/support/fuzz.ts';
import { MAIN, openCMake, openTexts } from '../../../tests/support/surveys.ts';

describe('the CMake language', () => {
  test.each([
    ['set(A b)\nset(b 1 2)\nset(R "${${A}}")', '1;2'],
    ['set(R 1 CACHE STRING "")\nset(R 2 CACHE STRING "")', '1'],
    ['#[[ set(R 1)\n]] set(R [=[${x}]=]) # set(R 3)', '${x}'],
    ['set(R c a)\nlist(APPEND R b a)\nlist(REMOVE_DUPLICATES R)\nlist(SORT R)\nlist(REMOVE_ITEM R b)', 'a;c'],
    ['set(R a.c b.h)\nlist(FILTER R EXCLUDE REGEX "\\\\.h$")\nlist(TRANSFORM R PREPEND x/)', 'x/a.c'],
    ['string(REGEX REPLACE "([a-z]+)_(.)" "\\\\2\\\\1" R "ab_c")\nstring(TOUPPER ${R} R)', 'CAB'],
    ['math(EXPR R "2 + 3 * (4 - 1) << 1")', '22'],
    ['if(NOT WIN32 AND (X OR UNIX))\nset(R 1)\nelse()\nset(R 2)\nendif()', '1'],
    [
      'set(V 3.9)\nIF(V VERSION_GREATER 3.10)\nset(R 1)\nELSEIF(V MATCHES "^3.(.)")\nset(R ${CMAKE_MATCH_1})\nENDIF()',
      '9',
    ],
    ['set(x OFF)\nif(x)\nelseif("x" STREQUAL "OFF")\nelseif(EXISTS a.cpp)\nset(R 3)\nendif()', '3'],
    [
      'foreach(i RANGE 1 9 2)\nif(i EQUAL 3)\ncontinue()\nelseif(i GREATER 5)\nbreak()\nendif()\nlist(APPEND R ${i})\nendforeach()',
      '1;5',
    ],
    ['set(L a b)\nforeach(i IN LISTS L ITEMS c)\nstring(APPEND R ${i})\nendforeach()', 'abc'],
    ['set(R 0)\nwhile(R LESS 3)\nmath(EXPR R ${R}+1)\nendwhile()', '3'],
    ['set(R 0)\nfunction(f x)\nset(R 1)\nendfunction()\nf(1)', '0'],
    ['function(f x)\nset(R ${x}${ARGN} PARENT_SCOPE)\nreturn()\nset(R 0 PARENT_SCOPE)\nendfunction()\nF(1 2)', '12'],
    ['macro(m x)\nset(${x} ${ARGC})\nendmacro()\nm(R 5)', '2'],
    [
      'function(f)\ncmake_parse_arguments(A "Q" "N" "S" ${ARGN})\nset(R ${A_Q}${A_N}${A_S} PARENT_SCOPE)\nendfunction()\nf(S a b N n)',
      'FALSEna;b',
    ],
    ['get_filename_component(R x/y.dp.cpp NAME_WE)', 'y'],
    ['file(GLOB_RECURSE R RELATIVE ${CMAKE_SOURCE_DIR} *.cpp)', 'a.cpp'],
    ['set(R "$<IF:$<AND:$<CXX_COMPILER_ID:GNU,IntelLLVM>,$<NOT:$<CONFIG:Debug>>>,y,n>$<$<BOOL:OFF>:$<ODD>>")', 'y'],
  ])('%j gives %s', (text, value) => {
    const { programs, remarks } = openCMake(
      `${text}\nadd_executable(a a.cpp)\nstring(REPLACE ";" "|" R "\${R}")\ntarget_compile_definitions(a PRIVATE "R=\${R}")`,
    );
    expect(remarks).toEqual([]);
    expect(programs[0]?.units[0]?.flags).toEqual([`-DR=${value.replaceAll(';', '|')}`]);
  });

  test.each([
    ['while(1)\nendwhile()', 'a loop never ends'],
    ['foreach(i RANGE 1 2 0)\nendforeach()', 'a loop never ends'],
    ['set(x a)\nwhile(1)\nset(x ${x}${x})\nendwhile()', 'too much to do'],
    ['function(f)\nf()\nendfunction()\nf()', 'nested too deeply'],
    ['include(CMakeLists.txt)', 'nested too deeply'],
    ['add_subdirectory(.)', 'nested too deeply'],
    ['if(1)', 'CMakeLists.txt:1: if() has no endif()'],
    ['\nset(x "a)', 'CMakeLists.txt:2: a quote or an escape is never closed'],
  ])('%j is stopped', (text, remark) => expect(openCMake(text).remarks.join()).toContain(remark));

  test('a pattern cannot take exponential time', () => {
    expect(openCMake(`if("${'a'.repeat(200)}!" MATCHES "^(a+)+$")\nodd()\nendif()`).remarks).toEqual([]);
  });

  test('any text gives programs or remarks', async () => {
    const calls = [
      'set(A b;c "d\\;${A}" CACHE STRING "" FORCE)\nlist(GET A 0 -1 B)\nlist(FILTER A INCLUDE REGEX "a*")\n',
      'string(REGEX REPLACE "(a)" "\\\\1" B ${A} $ENV{C})\nmath(EXPR B "(1 << 2) % 3")\nstring(SUBSTRING ab 0 1 B)\n',
      'if(NOT (A MATCHES "b") AND DEFINED B OR A VERSION_LESS 1.2)\nelseif(EXISTS a)\nelse()\nendif()\n',
      'foreach(i RANGE 1 3)\nbreak()\nendforeach()\nmacro(m x)\nset(B ${x} ${ARGN})\nendmacro()\nm(1 2)\n',
      'function(f)\ncmake_parse_arguments(P "A" "B" "C" ${ARGN})\nendfunction()\nf(A B 1)\n#[[ a ]] set(A [=[b]=])\n',
      'file(GLOB_RECURSE S RELATIVE . *.cpp)\nconfigure_file(a.cpp b.h)\ninclude(a.cpp)\n',
      'add_library(b OBJECT a.cpp)\ntarget_sources(a PRIVATE $<TARGET_OBJECTS:b>)\ntarget_link_libraries(a PUBLIC b -lm)\n',
      'target_compile_options(a PRIVATE "$<$<CONFIG:Debug>:-I a;-o>" "SHELL:-x c")\nadd_definitions(-DA="b")\n',
      'set_property(TARGET a APPEND PROPERTY SOURCES a.cpp)\nset_target_properties(a PROPERTIES CXX_STANDARD 20)\n',
    ];
    await fuzz('CMake files', textsLike(calls), { runs: 500 }, (text) => {
      expect(openCMake(`add_executable(a a.cpp)\n${text}`).commands.length).toBeGreaterThan(0);
    });
  });
});

describe('CMake targets', () => {
  test('one source and one set of flags give one command', () => {
    const { commands, all } = openCMake(`cmake_minimum_required(VERSION 3.20)
      project(demo CXX)
      set(CMAKE_CXX_STANDARD 20)
      find_package(IntelSYCL REQUIRED)
      add_definitions(-DOLD -DTEXT="a b")
      add_compile_options(-Wall "SHELL:-include pre.h")
      add_executable(\${PROJECT_NAME} a.cpp pre.h)
      add_sycl_to_target(TARGET demo SOURCES a.cpp)
      include_directories(inc)
      set(CMAKE_CXX_FLAGS "\${CMAKE_CXX_FLAGS} -fsycl -fsycl-targets=spir64_gen -Xs \\"-device pvc\\"")
      set_target_properties(demo PROPERTIES OUTPUT_NAME run)
      target_link_libraries(demo PRIVATE m Threads::Threads)`);
    expect(commands).toEqual([
      `icpx -fsycl -Iinc -fsycl-targets=spir64_gen -Xs '-device pvc' -std=c++20 -DOLD '-DTEXT="a b"' -Wall -include pre.h a.cpp -lm -o run`,
    ]);
    expect(all).toEqual([]);
  });

  test('libraries pass on what is public, and link in order', () => {
    const { commands } = openTexts({
      'CMakeLists.txt':
        'list(APPEND CMAKE_MODULE_PATH cmake)\ninclude(Flags)\nadd_subdirectory(lib)\nadd_executable(app a.cpp)\ntarget_link_libraries(app PRIVATE my::top flags)',
      'cmake/Flags.cmake':
        'add_library(flags INTERFACE)\ntarget_compile_features(flags INTERFACE cxx_std_20)\ntarget_link_options(flags INTERFACE -fsycl-device-code-split=off)',
      'lib/CMakeLists.txt': `add_library(base STATIC base.c)
        target_compile_definitions(base PUBLIC BASE)
        file(GLOB SOURCES CONFIGURE_DEPENDS *.cpp)
        add_library(top)
        target_sources(top PRIVATE \${SOURCES})
        add_library(my::top ALIAS top)
        target_include_directories(top PUBLIC $<BUILD_INTERFACE:\${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:x> PRIVATE .)
        target_link_libraries(top PRIVATE base)`,
      'a.cpp': MAIN,
      'lib/base.c': '',
      'lib/top.cpp': '',
    });
    expect(commands[0]?.split('\n')).toEqual([
      'icpx -fsycl -Ilib/include -std=c++20 -c a.cpp -o a.o',
      'icpx -fsycl -DBASE -Ilib/include -Ilib -c lib/top.cpp -o top.o',
      'ar rcs libtop.a top.o',
      'icx -DBASE -c lib/base.c -o base.o',
      'ar rcs libbase.a base.o',
      'icpx -fsycl -fsycl-device-code-split=off a.o libtop.a libbase.a -o app',
    ]);
  });

  test('a course that must be told its implementation gets DPC++, and options choose its programs', () => {
    const text = `option(USE_ACPP "" OFF)\noption(USE_DPCPP "" OFF)\noption(ANSWERS "Build them" OFF)
      if(NOT USE_ACPP AND NOT USE_DPCPP)\nmessage(FATAL_ERROR "choose")\nendif()
      add_executable(task a.cpp)\nif(ANSWERS)\nadd_executable(answer b.cpp)\nendif()`;
    const plain = openCMake(text, { 'b.cpp': MAIN });
    expect(plain.options.filter(({ isOn }) => isOn).map(({ name }) => name)).toEqual(['USE_DPCPP']);
    expect([plain.commands, plain.all]).toEqual([['icpx -fsycl a.cpp -o task'], []]);
    expect(openCMake(text, { 'b.cpp': MAIN }, { ANSWERS: 'ON' }).programs.map(({ name }) => name)).toEqual([
      'task',
      'answer',
    ]);
  });

  test("AdaptiveCpp's targets become DPC++'s", () => {
    const text = 'find_package(AdaptiveCpp REQUIRED)\nadd_executable(a a.cpp)\nadd_sycl_to_target(TARGET a)';
    const { commands, all } = openCMake(text, {}, { ACPP_TARGETS: 'cuda:sm_80' });
    expect([commands, all]).toEqual([['icpx -fsycl -fsycl-targets=nvidia_gpu_sm_80 a.cpp -o a'], []]);
  });

  test('a configured header is made', () => {
    const text =
      'project(p VERSION 1.2)\nconfigure_file(c.h.in c.h)\nadd_executable(a a.cpp)\ntarget_include_directories(a PRIVATE ${PROJECT_BINARY_DIR})';
    const { contents, commands } = openCMake(text, { 'c.h.in': '#define V @p_VERSION_MINOR@\n#cmakedefine NO\n' });
    expect(contents.files.at(-1)).toEqual({ name: 'build/c.h', text: '#define V 2\n/* #undef NO */\n' });
    expect(commands).toEqual(['icpx -fsycl -Ibuild a.cpp -o a']);
  });

  test('what is not understood is listed, with its line', () => {
    const { all, commands } = openCMake(`find_package(MKL)\nadd_custom_command(x)\nadd_executable(a a.cpp gone.cpp)
      target_compile_options(a PRIVATE -qmkl -I/opt/x $<TARGET_FILE:a>)\ntarget_link_libraries(a MKL::MKL)`);
    expect(all.toSorted()).toEqual([
      '-I/opt/x is left out: it is outside the project',
      "-qmkl is left out: '-qmkl' is not supported: Intel's libraries are not available",
      'CMakeLists.txt:1: the package MKL is not available here',
      'CMakeLists.txt:2: add_custom_command() is not understood',
      'CMakeLists.txt:3: gone.cpp is not among the files',
      'CMakeLists.txt:3: the generator expression $<TARGET_FILE> is not understood',
      'CMakeLists.txt:3: the library MKL::MKL is not available here',
    ]);
    expect(commands).toEqual(['icpx -fsycl a.cpp gone.cpp -o a']);
  });
});
