# A toolchain file for a static program whose libraries are those of ci/release/libraries.
# FLOATSPEC_PLATFORM is one of that script's names, and FLOATSPEC_ROOT is what it prints.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FLOATSPEC_PLATFORM FLOATSPEC_ROOT)
string(REGEX REPLACE ".*-" "" CMAKE_SYSTEM_PROCESSOR ${FLOATSPEC_PLATFORM})

if(FLOATSPEC_PLATFORM MATCHES "^windows")
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32-gcc)
  set(libraries ${FLOATSPEC_ROOT}/lib)
  # The stack is as large as on Linux, and the same source gives the same file.
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608,--no-insert-timestamp")
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
  set(CMAKE_SYSROOT ${FLOATSPEC_ROOT})
  string(REPLACE i686 i386 multiarch ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
  set(libraries ${FLOATSPEC_ROOT}/usr/lib/${multiarch})
  # A cross compiler would otherwise take the C library that came with it.
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -B\"${libraries}\" -L\"${libraries}\"")
  set(ENV{PKG_CONFIG_SYSROOT_DIR} ${FLOATSPEC_ROOT})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL i686)
    set(CMAKE_C_FLAGS_INIT "-msse2 -mfpmath=sse")
  endif()
endif()

set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)
set(CMAKE_FIND_ROOT_PATH ${FLOATSPEC_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
