# Compresses every file under SHARE, but for directories that match UNSHIPPED, and writes the two
# definitions of conformance/src/base/packed/packed.h as OUTPUT/files.c and OUTPUT/bytes.c.
cmake_minimum_required(VERSION 3.21)

# Appends to `names`.
function(list_files prefix)
  file(GLOB entries RELATIVE ${SHARE} ${SHARE}/${prefix}*)
  list(FILTER entries EXCLUDE REGEX "/(\\.[^/]*|${UNSHIPPED})$")
  foreach(entry IN LISTS entries)
    if(IS_DIRECTORY ${SHARE}/${entry})
      list_files(${entry}/)
    else()
      list(APPEND names ${entry})
    endif()
  endforeach()
  set(names ${names} PARENT_SCOPE)
endfunction()

list_files("")
set(start 0)
foreach(name IN LISTS names)
  # A frame is named after its content, so only a file that changed is compressed again.
  file(SHA1 ${SHARE}/${name} frame)
  if(NOT EXISTS ${OUTPUT}/${frame})
    file(ARCHIVE_CREATE OUTPUT ${OUTPUT}/draft PATHS ${SHARE}/${name}
         FORMAT raw COMPRESSION Zstd COMPRESSION_LEVEL 9)
    file(RENAME ${OUTPUT}/draft ${OUTPUT}/${frame})
  endif()
  file(SIZE ${SHARE}/${name} size)
  file(SIZE ${OUTPUT}/${frame} packed_size)
  string(APPEND rows "    {\"${name}\", ${size}, ${start}, ${packed_size}},\n")
  math(EXPR start "${start} + ${packed_size}")
  list(APPEND frames ${frame})
endforeach()

execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${frames} WORKING_DIRECTORY ${OUTPUT}
                OUTPUT_FILE ${OUTPUT}/bytes COMMAND_ERROR_IS_FATAL ANY)
file(WRITE ${OUTPUT}/files.c
     "#include \"base/packed/packed.h\"\n\nconst fs_packed_file fs_packed_files[] = {\n${rows}    {0}};\n")
file(CONFIGURE OUTPUT ${OUTPUT}/bytes.c @ONLY CONTENT [[
__asm__(".data\n.globl fs_packed_bytes\nfs_packed_bytes:\n.incbin \"@OUTPUT@/bytes\"\n.text\n");
]])
file(TOUCH ${OUTPUT}/bytes.c)
