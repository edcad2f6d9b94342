# What `cmake --install` puts where. Every installed path is relative, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/floatspec)
# The command looks for its data at ../share/floatspec.
cmake_path(REPLACE_FILENAME CMAKE_INSTALL_BINDIR share/floatspec OUTPUT_VARIABLE data_dir)

install(TARGETS pyfloat pyfloat_shared EXPORT floatspec INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY impl/include/pyfloat TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/embed/pyfloat.c ${PROJECT_BINARY_DIR}/embed/pyfloat.h
        DESTINATION ${data_dir}/embed)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(pkgconfig_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH headers_from_pkgconfig ${pkgconfig_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(library_name pyfloat)
if(FLOATSPEC_FREE_THREADED)
  set(library_name pyfloat-ft)
  set(library_definitions " -DPF_FREE_THREADED")
endif()
configure_file(cmake/pyfloat.pc.in pyfloat.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pyfloat.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(FLOATSPEC_SUITE)
  install(TARGETS floatspec floatspec_adapter EXPORT floatspec)
  target_include_directories(floatspec_adapter INTERFACE $<INSTALL_INTERFACE:${data_dir}/adapters/c>)
  install(DIRECTORY ${shipped_directories} DESTINATION ${data_dir}
          REGEX "/conformance/adapters/.*/(${unshipped_names})$" EXCLUDE)
  install(FILES cmake/FloatspecTest.cmake DESTINATION ${package_dir})
  install(FILES conformance/src/cli/completion.bash RENAME floatspec
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

  # The manual page is made of the command's own --help, so it has to be able to run.
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT floatspec.1
                       COMMAND ${PROJECT_SOURCE_DIR}/conformance/tools/manual-page
                               $<TARGET_FILE:floatspec> floatspec.1
                       DEPENDS floatspec conformance/tools/manual-page VERBATIM)
    add_custom_target(floatspec_manual ALL DEPENDS floatspec.1)
    install(FILES ${PROJECT_BINARY_DIR}/floatspec.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()

install(EXPORT floatspec NAMESPACE floatspec:: FILE floatspecTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(floatspecConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/floatspecConfig.cmake ${PROJECT_BINARY_DIR}/floatspecConfigVersion.cmake
        DESTINATION ${package_dir})
