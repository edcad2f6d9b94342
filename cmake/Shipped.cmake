# The data that comes with the command. Each directory is shipped whole, under its last name: beside
# the command at ../share/floatspec, or inside the single-file program. cli/unpack.c describes them.
set(FLOATSPEC_LICENCES "" CACHE PATH "A directory called licences, if other libraries are linked in")
set(licences ${FLOATSPEC_LICENCES})
if(NOT licences)
  set(licences ${PROJECT_BINARY_DIR}/licences)
  configure_file(LICENSE ${licences}/floatspec.txt COPYONLY)
endif()

set(shipped_directories conformance/adapters conformance/baselines conformance/vectors corpus docs)
list(TRANSFORM shipped_directories PREPEND ${PROJECT_SOURCE_DIR}/)
list(APPEND shipped_directories ${PROJECT_BINARY_DIR}/embed ${licences})
# What tools leave among them.
set(unshipped_names "node_modules|target|__pycache__|\\.mypy_cache")

set(share ${PROJECT_BINARY_DIR}/share/floatspec)
file(MAKE_DIRECTORY ${share})
foreach(directory IN LISTS shipped_directories)
  cmake_path(GET directory FILENAME name)
  file(CREATE_LINK ${directory} ${share}/${name} SYMBOLIC)
endforeach()
add_dependencies(floatspec pyfloat_embed)

if(NOT FLOATSPEC_SINGLE_FILE AND NOT FLOATSPEC_TESTS)
  return()
endif()

# single/floatspec in the build tree is the same command with the data inside.
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
set(inputs ${PROJECT_BINARY_DIR}/embed/pyfloat.c ${PROJECT_BINARY_DIR}/embed/pyfloat.h)
foreach(directory IN LISTS shipped_directories)
  if(NOT directory STREQUAL ${PROJECT_BINARY_DIR}/embed)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${directory} ${directory}/*)
    list(FILTER files EXCLUDE REGEX "(^|/)(${unshipped_names})/")
    list(TRANSFORM files PREPEND ${directory}/)
    list(APPEND inputs ${files})
  endif()
endforeach()
set(packed ${PROJECT_BINARY_DIR}/packed)
# This changes when a file is removed, which no other input shows.
file(GENERATE OUTPUT ${packed}/inputs.txt CONTENT "${inputs}")
add_custom_command(OUTPUT ${packed}/files.c ${packed}/bytes.c
                   COMMAND ${CMAKE_COMMAND} -DSHARE=${share} -DOUTPUT=${packed}
                           -DUNSHIPPED=${unshipped_names} -P ${PROJECT_SOURCE_DIR}/cmake/pack.cmake
                   DEPENDS ${inputs} ${packed}/inputs.txt cmake/pack.cmake VERBATIM)

add_executable(floatspec_single conformance/src/main.c conformance/src/base/packed/packed.c
               ${packed}/files.c ${packed}/bytes.c)
add_dependencies(floatspec_single pyfloat_embed)
target_link_libraries(floatspec_single PRIVATE fs_cli PkgConfig::ZSTD)
# With OUTPUT_NAME instead of this copy, `ninja floatspec` would build it in place of the command.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/single)
add_custom_command(TARGET floatspec_single POST_BUILD
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:floatspec_single>
                           ${PROJECT_BINARY_DIR}/single/$<TARGET_FILE_NAME:floatspec> VERBATIM)
