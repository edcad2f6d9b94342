# The standard library's part of the reference. Only the suite links it; it is not installed.
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET mpfr)

file(GLOB sources CONFIGURE_DEPENDS *.[ch])
add_library(pystdlib STATIC ${sources})
target_include_directories(pystdlib PUBLIC ..)
target_link_libraries(pystdlib PUBLIC pyfloat PkgConfig::MPFR PkgConfig::GMP)

if(FLOATSPEC_TESTS)
  floatspec_add_check_tests(stdlib pystdlib)
endif()
