pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

add_library(check_main STATIC ${PROJECT_SOURCE_DIR}/impl/tests/support/check_main.c)
target_include_directories(check_main PUBLIC ${PROJECT_SOURCE_DIR}/impl/tests/support)
target_link_libraries(check_main PUBLIC PkgConfig::CHECK)

# Makes each tests/test_NAME.c of the calling directory a program and the test PREFIX.NAME.
function(floatspec_add_check_tests prefix)
  file(GLOB sources CONFIGURE_DEPENDS tests/test_*.c)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${source})
    add_executable(test_${prefix}_${name} ${source})
    target_link_libraries(test_${prefix}_${name} PRIVATE check_main ${ARGN})
    add_test(NAME ${prefix}.${name} COMMAND test_${prefix}_${name})
    # Forking for each test is many times slower under ASan.
    set_tests_properties(${prefix}.${name} PROPERTIES ENVIRONMENT CK_FORK=no TIMEOUT 300)
    if(name MATCHES "^(compiled|serial|c_api|documented|export)$")
      set_tests_properties(${prefix}.${name} PROPERTIES LABELS slow)
    endif()
  endforeach()
endfunction()
