# A CTest test that checks a subject with floatspec. See docs/guides/gate.md.
#
#   floatspec_add_test(NAME {PYTHON program arg... | NODE name | COMMAND program arg...}
#                      [SWEEP] [BASELINE file] [SHARDS count] [OPTIONS option...]
#                      [WORKING_DIRECTORY directory])
#
# A program may be an executable target. With SHARDS, the tests are NAME.1 to NAME.count.
# With BASELINE, building the target NAME.update-baseline brings that file up to date.
include_guard(GLOBAL)

# Sets `result` to the command in `words`, with a target's file in place of its name.
function(_floatspec_resolve_program result words)
  list(POP_FRONT words program)
  if(TARGET "${program}")
    get_target_property(emulator ${program} CROSSCOMPILING_EMULATOR)
    set(program $<TARGET_FILE:${program}>)
    if(CMAKE_CROSSCOMPILING AND emulator)
      list(PREPEND program ${emulator})
    endif()
  endif()
  set(${result} ${program} ${words} PARENT_SCOPE)
endfunction()

function(floatspec_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SWEEP" "NODE;BASELINE;SHARDS;WORKING_DIRECTORY"
                        "PYTHON;COMMAND;OPTIONS")
  set(subjects)
  foreach(kind PYTHON NODE COMMAND)
    if(DEFINED arg_${kind})
      list(APPEND subjects ${kind})
    endif()
  endforeach()
  if(NOT subjects MATCHES "^[A-Z]+$" OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES
     OR NOT "${arg_SHARDS}" MATCHES "^([1-9][0-9]*)?$")
    message(FATAL_ERROR "Usage: floatspec_add_test(NAME {PYTHON program arg... | NODE name | "
                        "COMMAND program arg...} [SWEEP] [BASELINE file] [SHARDS count] "
                        "[OPTIONS option...] [WORKING_DIRECTORY directory])")
  endif()

  if(DEFINED arg_PYTHON)
    _floatspec_resolve_program(words "${arg_PYTHON}")
    # --python takes shell words.
    list(TRANSFORM words REPLACE "'" "'\"'\"'")
    list(JOIN words "' '" words)
    set(subject --python "'${words}'")
  elseif(DEFINED arg_NODE)
    set(subject --node ${arg_NODE})
  else()
    _floatspec_resolve_program(words "${arg_COMMAND}")
    set(subject -- ${words})
  endif()

  set(command $<TARGET_FILE:floatspec::floatspec> $<IF:$<BOOL:${arg_SWEEP}>,sweep,run> ${arg_OPTIONS})
  if(DEFINED arg_BASELINE)
    get_filename_component(baseline "${arg_BASELINE}" ABSOLUTE)
    list(APPEND command --baseline "${baseline}")
  endif()
  if(NOT DEFINED arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  endif()

  if(DEFINED arg_BASELINE)
    add_custom_target(${name}.update-baseline COMMAND ${command} --update-baseline ${subject}
                      WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}" VERBATIM USES_TERMINAL)
  endif()

  if(DEFINED arg_SHARDS)
    foreach(shard RANGE 1 ${arg_SHARDS})
      add_test(NAME ${name}.${shard} COMMAND ${command} --shard ${shard}/${arg_SHARDS} ${subject}
               WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}")
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${command} ${subject} WORKING_DIRECTORY "${arg_WORKING_DIRECTORY}")
  endif()

  # A subproject that is excluded from the default build must still provide its command.
  if(NOT TARGET floatspec_for_tests)
    add_custom_target(floatspec_for_tests ALL)
    add_dependencies(floatspec_for_tests floatspec::floatspec)
  endif()
endfunction()
