# A project of its own: the simulation modules and scenes.c, for another system. It takes the
# generated files from a native build, REEL_BUILD. tests/cli/test_portability.py drives it.
cmake_minimum_required(VERSION 3.25)
project(reel_cross LANGUAGES C CXX)

set(CMAKE_C_STANDARD 17)
get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${root}/cmake/machine.cmake)
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                    -Wno-missing-field-initializers -Wno-format-truncation -Werror)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Debian has these libraries for the host only, but their headers suit any machine.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(pattern xxh* zstd* zlib.h zconf.h expat* sndfile.h cjson/* stb/stb_image* recastnavigation/*
                ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/expat*)
  file(GLOB found /usr/include/${pattern})
  file(COPY ${found} DESTINATION ${headers} FOLLOW_SYMLINK_CHAIN)
endforeach()
include_directories(SYSTEM ${headers})
include_directories(${root}/include ${root}/src ${REEL_BUILD}/generated)

# Most headers have no defs to describe.
file(GLOB descriptions ${REEL_BUILD}/generated/fields/*.c)
foreach(file ${descriptions})
  file(STRINGS ${file} described REGEX "^const " LIMIT_COUNT 1)
  if(described)
    list(APPEND sources ${file})
  endif()
endforeach()

# Optimising takes most of the time, so only the modules with vector paths are optimised.
foreach(module retro base asset drawing input anim effect physics terrain water gui widgets
               retro_art character vehicle ai world)
  file(GLOB_RECURSE own ${root}/src/${module}/*.c ${root}/src/${module}/*.cpp)
  file(GLOB embedded ${REEL_BUILD}/src/${module}/embedded/*.c)
  set_source_files_properties(${own} PROPERTIES INCLUDE_DIRECTORIES ${REEL_BUILD}/src/${module})
  if(own MATCHES "\\.simd\\.c")
    set_source_files_properties(${own} PROPERTIES COMPILE_OPTIONS ${REEL_OPTIMISATION})
  endif()
  list(APPEND sources ${own} ${embedded})
endforeach()
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "\\.simd\\.c$")
list(FILTER sources EXCLUDE REGEX "\\.simd\\.c$")
add_library(simulation STATIC ${sources})
set_source_files_properties(${root}/src/base/hash.c PROPERTIES COMPILE_DEFINITIONS XXH_INLINE_ALL)
foreach(path ${REEL_VECTOR_PATHS})
  add_library(${path} OBJECT ${kernels})
  target_compile_options(${path} PRIVATE ${REEL_VECTOR_FLAGS_${path}})
  target_compile_definitions(${path} PRIVATE REEL_SIMD_PATH=${path})
  target_sources(simulation PRIVATE $<TARGET_OBJECTS:${path}>)
endforeach()

add_custom_command(OUTPUT stand_ins.c DEPENDS simulation stand_ins.py VERBATIM
                   COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/stand_ins.py ${CMAKE_NM}
                           $<TARGET_FILE:simulation> stand_ins.c)
add_executable(scenes scenes.c files.c stand_ins.c)
target_link_libraries(scenes PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,simulation> m)
target_link_options(scenes PRIVATE -static)
