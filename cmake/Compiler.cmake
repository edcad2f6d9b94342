# Compiler settings for every target in this project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# A fused multiply-add rounds once where Python rounds twice.
add_compile_options(-ffp-contract=off)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2
                    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>)
if(MINGW)
  # Its isnan and the like warn about the branch for a float, which a double never takes.
  add_compile_options(-Wno-float-conversion)
endif()
if(FLOATSPEC_WERROR)
  add_compile_options(-Werror)
endif()
if(FLOATSPEC_SANITIZE)
  add_compile_options(-fsanitize=${FLOATSPEC_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FLOATSPEC_SANITIZE})
endif()
