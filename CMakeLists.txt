cmake_minimum_required(VERSION 3.25)
project(reel VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Game engine in which any moment can be replayed")

option(REEL_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(REEL_FUZZ "Build reel-fuzz, with those sanitizers and libFuzzer; needs clang" OFF)
option(REEL_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(REEL_WERROR "Treat compiler warnings as errors" OFF)
option(REEL_TOOLS "Build the reel program" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A fused multiply-add rounds once where two operations round twice, so it would break replays.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wvla
                    -Wno-missing-field-initializers)
if(REEL_WERROR)
  add_compile_options(-Werror)
endif()
if(REEL_SANITIZE OR REEL_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # -Og compiles a third faster than -O1, but sees too little to judge the length of a format.
  add_compile_options(${sanitizers} -Og -g1 -fno-omit-frame-pointer
                      $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
  add_link_options(${sanitizers})
endif()
if(REEL_FUZZ)
  # Only clang objects to a null pointer plus 0, with which every loop over an empty list starts.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow)
endif()
if(REEL_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread -Og -g1 $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>)
  add_link_options(-fsanitize=thread)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
endif()
include(GNUInstallDirs)
include(cmake/embed.cmake)
include(cmake/modules.cmake)

# Each row may use only the rows above it.
reel_row(retro)
reel_row(base)
reel_row(asset drawing input)
reel_row(text anim effect physics terrain water gui widgets retro_art)
reel_row(character vehicle)
reel_row(ai)
reel_row(world)
reel_row(render audio net platform)
reel_row(script)
reel_row(app)

# All that a game with its own main needs.
add_library(reel_reel INTERFACE)
add_library(reel::reel ALIAS reel_reel)
target_link_libraries(reel_reel INTERFACE reel_app reel_script)

if(REEL_TOOLS)
  add_subdirectory(tools)
endif()
# A project that fetches Reel wants no more than this.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(cmake/install.cmake)
add_subdirectory(bench)
if(REEL_TOOLS)
  include(cmake/package.cmake)
  add_subdirectory(tests)
endif()

# The examples that are programs of their own.
file(GLOB programs CONFIGURE_DEPENDS examples/*/CMakeLists.txt)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
