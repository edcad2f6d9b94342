# What find_package(floatspec) gives: see docs/guides/install.md.

include(${CMAKE_CURRENT_LIST_DIR}/floatspecTargets.cmake)
if(TARGET floatspec::floatspec)
  include(${CMAKE_CURRENT_LIST_DIR}/FloatspecTest.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/FloatspecFuzz.cmake)
endif()
