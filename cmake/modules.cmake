# Modules: one folder of src/ is one static library, which may use only the rows above its own.
include(${CMAKE_CURRENT_LIST_DIR}/generate.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/machine.cmake)

function(reel_row)
  # A project that fetches Reel builds only the modules that it links.
  if(NOT PROJECT_IS_TOP_LEVEL)
    set(only_if_linked EXCLUDE_FROM_ALL)
  endif()
  foreach(name ${ARGN})
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${name}/CMakeLists.txt)
      add_subdirectory(src/${name} ${only_if_linked})
      list(APPEND added ${name})
    endif()
  endforeach()
  set(REEL_MODULES ${REEL_MODULES} ${added} PARENT_SCOPE)
endfunction()

# Compiles each *.simd.c once per vector path; src/base/simd.h gives each copy its own names.
function(reel_add_vector_paths target)
  foreach(path ${REEL_VECTOR_PATHS})
    add_library(${target}_${path} OBJECT ${ARGN})
    add_dependencies(${target}_${path} reel_generate)
    target_compile_options(${target}_${path} PRIVATE ${REEL_VECTOR_FLAGS_${path}})
    if(REEL_FUZZ) # clang takes minutes to instrument a kernel.
      target_compile_options(${target}_${path} PRIVATE -fno-sanitize=all)
    endif()
    target_compile_definitions(${target}_${path} PRIVATE REEL_SIMD_PATH=${path})
    target_include_directories(${target}_${path} PRIVATE
                               $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${path}>)
  endforeach()
endfunction()

# Installing does the same. The reel program and the tests call private names, so they keep them.
function(reel_prefix_when_built target)
  set(below ${ARGN})
  foreach(used ${ARGN})
    get_target_property(further reel_${used} REEL_MODULES_BELOW)
    list(APPEND below ${further})
  endforeach()
  list(REMOVE_DUPLICATES below)
  set_target_properties(${target} PROPERTIES REEL_MODULES_BELOW "${below}")
  list(TRANSFORM below REPLACE ".+" "$<TARGET_FILE:reel_\\0>")
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DOBJCOPY=${CMAKE_OBJCOPY}
                             -DREEL_ARCHIVE=$<TARGET_FILE:${target}> "-DUSED=${below}"
                             -P ${PROJECT_SOURCE_DIR}/cmake/private_names.cmake)
endfunction()

# reel_module(NAME [USES modules] [HEADERS public headers] [PACKAGES pkg-config names])
function(reel_module name)
  cmake_parse_arguments(ARG "" "" "USES;HEADERS;PACKAGES" ${ARGN})
  set(target reel_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.simd.c)
  list(FILTER sources EXCLUDE REGEX "\\.simd\\.c$")
  add_library(${target} STATIC ${sources})
  add_library(reel::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                             PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # The headers' inline maths, and a game's own, must round as the engine's does.
  target_compile_options(${target} INTERFACE -ffp-contract=off)
  reel_add_descriptions(${target} ${ARG_HEADERS})
  foreach(used ${ARG_USES})
    if(NOT used IN_LIST REEL_MODULES)
      message(FATAL_ERROR "src/${name} uses ${used}, which is not in a row above it")
    endif()
    target_link_libraries(${target} PUBLIC reel_${used})
  endforeach()
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARG_PACKAGES})
    target_link_libraries(${target} PRIVATE PkgConfig::${name}_packages)
  endif()
  if(kernels)
    reel_add_vector_paths(${target} ${kernels})
  endif()

  if(NOT PROJECT_IS_TOP_LEVEL AND NOT REEL_TOOLS)
    reel_prefix_when_built(${target} ${ARG_USES})
  endif()

  # Linking the whole library alone fails if it calls a module that USES does not name.
  add_executable(${target}_alone ${PROJECT_SOURCE_DIR}/cmake/empty_main.c)
  target_link_libraries(${target}_alone PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${target}>)
  set_target_properties(${target}_alone PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
