# `cpack` makes a relocatable tarball and a Debian package.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The floatspec project")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks that an implementation of Python's float behaves as CPython's does.
Includes the recorded cases, adapters, fuzzing corpus and libpyfloat.")
set(CPACK_PACKAGE_FILE_NAME floatspec-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, nodejs, libgmp-dev, libmpfr-dev, libglib2.0-dev, pkg-config")
include(CPack)
