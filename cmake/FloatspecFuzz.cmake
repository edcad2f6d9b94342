# Coverage-guided fuzz targets for a C or C++ float library. See docs/reference/c-adapter.md.
#
#   floatspec_add_fuzzers(NAME AREAS area... SOURCES adapter.c... [LIBRARIES target...])
#
# adds a program NAME_AREA for each area, and a test of that name that replays floatspec's corpus.
include_guard(GLOBAL)

set(FLOATSPEC_FUZZ_ENGINE "" CACHE STRING
    "Linker argument of a fuzzing engine, such as -fsanitize=fuzzer; empty for replay programs")

# Gives the engine feedback from a target's code.
function(_floatspec_instrument target)
  get_target_property(original ${target} ALIASED_TARGET)
  if(original)
    set(target ${original})
  endif()
  get_target_property(is_imported ${target} IMPORTED)
  get_target_property(type ${target} TYPE)
  if(FLOATSPEC_FUZZ_ENGINE MATCHES "^-fsanitize=fuzzer" AND NOT is_imported
     AND NOT type STREQUAL INTERFACE_LIBRARY)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${target} INTERFACE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Gives a program its main, and a test that replays the corpus called `name`.
function(_floatspec_finish_fuzzer target name test)
  get_target_property(corpus floatspec::fuzz FLOATSPEC_CORPUS)
  file(GLOB inputs CONFIGURE_DEPENDS ${corpus}/${name} ${corpus}/regressions/${name})
  if(FLOATSPEC_FUZZ_ENGINE)
    target_link_libraries(${target} PRIVATE ${FLOATSPEC_FUZZ_ENGINE})
  else()
    target_link_libraries(${target} PRIVATE floatspec::replay)
    if(inputs)
      add_test(NAME ${test} COMMAND ${target} ${inputs})
    endif()
  endif()
endfunction()

# Adds a program that checks one area against the counterpart that it is then linked to.
function(_floatspec_add_differential target area)
  set(entry ${CMAKE_CURRENT_BINARY_DIR}/${target}_entry.c)
  file(CONFIGURE OUTPUT ${entry} @ONLY CONTENT [[
#include <stddef.h>
#include <stdint.h>

void fz_differential_prepare(const char *area);
void fz_differential_check(const uint8_t *bytes, size_t size);
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* NOLINTNEXTLINE(readability-non-const-parameter): the engines fix this signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    fz_differential_prepare("@area@");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fz_differential_check(bytes, size);
    return 0;
}
]])
  add_executable(${target} ${entry} ${ARGN})
  _floatspec_instrument(${target})
endfunction()

function(floatspec_add_fuzzers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "AREAS;SOURCES;LIBRARIES")
  if(NOT arg_AREAS OR NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
            "Usage: floatspec_add_fuzzers(NAME AREAS area... SOURCES file... [LIBRARIES target...])")
  endif()
  if(NOT CMAKE_C_COMPILER_LOADED)
    message(FATAL_ERROR "floatspec_add_fuzzers needs C among the project's languages")
  endif()
  if(NOT TARGET floatspec::fuzz)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/FloatspecFuzzTargets.cmake)
  endif()
  get_target_property(corpus floatspec::fuzz FLOATSPEC_CORPUS)
  foreach(area IN LISTS arg_AREAS)
    if(NOT EXISTS ${corpus}/dictionaries/${area}.dict)
      message(FATAL_ERROR "\"${area}\" is not an area; `floatspec list` names them")
    endif()
    _floatspec_add_differential(${name}_${area} ${area} ${arg_SOURCES})
    target_compile_definitions(${name}_${area} PRIVATE FLOATSPEC_FUZZING)
    _floatspec_finish_fuzzer(${name}_${area} ${area} ${name}_${area})
    target_link_libraries(${name}_${area} PRIVATE floatspec::fuzz ${arg_LIBRARIES})
  endforeach()
  foreach(library IN LISTS arg_LIBRARIES)
    if(TARGET ${library})
      _floatspec_instrument(${library})
    endif()
  endforeach()
endfunction()
