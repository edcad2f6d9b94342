enable_language(CXX)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
find_package(dragonbox REQUIRED)
find_package(FastFloat 8 REQUIRED)
# CPython is linked statically, as Debian's own python3 is: its shared library is slower.
pkg_check_modules(PYTHON REQUIRED python3-embed)
find_library(static_python libpython${PYTHON_VERSION}.a REQUIRED)

add_executable(benchmark benchmark.cpp)
target_compile_features(benchmark PRIVATE cxx_std_17)
target_include_directories(benchmark SYSTEM PRIVATE ${PYTHON_INCLUDE_DIRS})
target_link_options(benchmark PRIVATE -no-pie)
target_link_libraries(benchmark PRIVATE pyfloat PkgConfig::GMP dragonbox::dragonbox_to_chars
                      FastFloat::fast_float ${static_python} expat z m)

# No package has zmij, so it is measured only if this names a copy of its source.
set(FLOATSPEC_ZMIJ "" CACHE PATH "A checkout of zmij, for the benchmark")
if(FLOATSPEC_ZMIJ)
  add_library(zmij STATIC ${FLOATSPEC_ZMIJ}/zmij.cc)
  target_compile_options(zmij PRIVATE -w)
  target_include_directories(zmij SYSTEM PUBLIC ${FLOATSPEC_ZMIJ})
  target_compile_definitions(zmij INTERFACE HAS_ZMIJ)
  target_link_libraries(benchmark PRIVATE zmij)
endif()
