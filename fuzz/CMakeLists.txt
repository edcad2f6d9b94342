include(CMakePackageConfigHelpers)
include(../cmake/FloatspecFuzz.cmake)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
include_directories(.)
add_compile_definitions(_GNU_SOURCE)

add_library(fz_harness OBJECT harness/target.c harness/input.c)
target_link_libraries(fz_harness PUBLIC fs_subject)
add_library(fz_differential OBJECT harness/differential.c)
target_link_libraries(fz_differential PUBLIC fs_families fs_subject)

add_library(floatspec-replay STATIC harness/replay.c)
add_library(floatspec::replay ALIAS floatspec-replay)
target_link_libraries(floatspec-replay PRIVATE fs_subject)

# All that a third party's targets need, in one archive.
set(plumbing fs_os fs_base fs_protocol fs_expect fs_cases fs_subject)
add_library(floatspec-fuzz STATIC targets/library.c)
foreach(part IN LISTS plumbing ITEMS fs_families pystdlib pyfloat)
  target_sources(floatspec-fuzz PRIVATE $<TARGET_OBJECTS:${part}>)
endforeach()
target_include_directories(floatspec-fuzz PRIVATE ../conformance)
add_library(floatspec::fuzz ALIAS floatspec-fuzz)
target_link_libraries(floatspec-fuzz PRIVATE fz_harness fz_differential)
target_include_directories(floatspec-fuzz INTERFACE ../conformance/adapters/c)
set_target_properties(floatspec-fuzz PROPERTIES FLOATSPEC_CORPUS ${PROJECT_SOURCE_DIR}/corpus)

# Feedback comes from the reference and the generators. In pipes and parsers it would be noise.
# For speed, only the reference is sanitized, and only its value layer has comparisons traced.
foreach(target pyfloat pystdlib fs_families fs_pitfalls)
  _floatspec_instrument(${target})
endforeach()
if(FLOATSPEC_FUZZ_ENGINE AND CMAKE_C_COMPILER MATCHES "afl-")
  set_target_properties(${plumbing} fz_harness fz_differential
                        PROPERTIES C_COMPILER_LAUNCHER "env;AFL_NOOPT=1")
elseif(FLOATSPEC_FUZZ_ENGINE)
  foreach(target ${plumbing} fz_harness fz_differential)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link,address,undefined)
  endforeach()
  target_compile_options(fs_families PRIVATE -fno-sanitize=address,undefined
                         -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
  file(GLOB object_layer ../impl/src/object/*.c)
  set_source_files_properties(${object_layer} TARGET_DIRECTORY pyfloat
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/floatspec)
configure_package_config_file(../cmake/FloatspecFuzzTargets.cmake.in FloatspecFuzzTargets.cmake
  INSTALL_DESTINATION ${package_directory} PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_DATADIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
install(TARGETS floatspec-fuzz floatspec-replay)
install(FILES ../cmake/FloatspecFuzz.cmake ${CMAKE_CURRENT_BINARY_DIR}/FloatspecFuzzTargets.cmake
        DESTINATION ${package_directory})

if(NOT FLOATSPEC_TESTS AND NOT FLOATSPEC_FUZZ_ENGINE)
  return()
endif()

# The project's own targets: fuzz/NAME in the build tree.
set(others properties big lifetimes readers)
# The dictionaries are generated, one for each area and each other target.
file(GLOB areas RELATIVE ${PROJECT_SOURCE_DIR}/corpus/dictionaries CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/corpus/dictionaries/*.dict)
list(TRANSFORM areas REPLACE "\\.dict$" "")
list(REMOVE_ITEM areas ${others})

add_library(fz_cpython OBJECT targets/cpython.c)
target_link_libraries(fz_cpython PUBLIC fs_pitfalls)
foreach(area IN LISTS areas)
  _floatspec_add_differential(fuzz_${area} ${area})
  target_link_libraries(fuzz_${area} PRIVATE fz_cpython fz_differential)
endforeach()

foreach(name IN LISTS others)
  add_executable(fuzz_${name} targets/${name}.c)
  _floatspec_instrument(fuzz_${name})
endforeach()
target_link_libraries(fuzz_readers PRIVATE fs_baseline)
foreach(name properties big)
  target_include_directories(fuzz_${name} PRIVATE ../impl/src)
  target_link_libraries(fuzz_${name} PRIVATE PkgConfig::GMP)
endforeach()
if(FLOATSPEC_FUZZ_ENGINE)
  # Instrumented copies, which the linker takes in place of the library's.
  set(src ../conformance/src)
  file(GLOB readers ${src}/base/*.c ${src}/protocol/*.c ${src}/expect/judge.c
       ${src}/subject/handshake.c ${src}/cases/vectors/*.c ${src}/baseline/*.c)
  target_sources(fuzz_readers PRIVATE ${readers})
endif()

# The compare target over a reference with a bug, to show that a finding is found and reported.
_floatspec_add_differential(fuzz_planted compare tests/planted_bug.c)
target_link_options(fuzz_planted PRIVATE -Wl,--wrap=pf_compare_int)
target_link_libraries(fuzz_planted PRIVATE fz_cpython fz_differential)

if(FLOATSPEC_TESTS)
  add_executable(fuzz_dictionaries tools/dictionaries.c)
  target_link_libraries(fuzz_dictionaries PRIVATE fs_subject)
  add_executable(fuzz_witnesses tools/witnesses.c)
  target_link_libraries(fuzz_witnesses PRIVATE fs_families fs_pitfalls)
  floatspec_add_check_tests(fuzz suite_test_support)
endif()

add_custom_target(fuzzers)
foreach(name IN LISTS areas others ITEMS planted)
  _floatspec_finish_fuzzer(fuzz_${name} ${name} corpus.${name})
  target_link_libraries(fuzz_${name} PRIVATE fz_harness)
  set_target_properties(fuzz_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(fuzzers fuzz_${name})
endforeach()
