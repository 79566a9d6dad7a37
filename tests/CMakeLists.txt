# tests/MODULE/test_NAME.c is a cmocka program linked with that module and the folder's other C
# files. tests/cli/test_NAME.py is a unittest file that drives the reel command.
pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)
if(NOT cmocka_FOUND)
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC support ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC reel_base PkgConfig::cmocka)

function(reel_describe_test name)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1500 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                       ENVIRONMENT "REEL_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endfunction()

foreach(module ${REEL_MODULES})
  file(GLOB programs CONFIGURE_DEPENDS ${module}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS ${module}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(libraries reel_${module} test_support $<TARGET_NAME_IF_EXISTS:PkgConfig::${module}_packages>)
  if(helpers)
    add_library(${module}_test_helpers STATIC ${helpers})
    target_link_libraries(${module}_test_helpers PUBLIC ${libraries})
    set(libraries ${module}_test_helpers)
  endif()
  add_custom_target(${module}_tests)
  foreach(source ${programs})
    get_filename_component(stem ${source} NAME_WE)
    string(REGEX REPLACE "^test" ${module} name ${stem})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${libraries})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(${module}_tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    reel_describe_test(${name})
  endforeach()
endforeach()

# These draw the events of a world.
target_link_libraries(render_effects PRIVATE reel_world)
target_link_libraries(render_terrain PRIVATE reel_world)
target_link_libraries(render_water PRIVATE reel_world)

# These follow a script all the way to its pixels.
target_link_libraries(script_drawing PRIVATE reel_render)
target_link_libraries(script_gui PRIVATE reel_render)
target_compile_definitions(script_drawing PRIVATE FONT_FOLDER="${REEL_FONT_FOLDER}")

add_subdirectory(cartridge)
add_subdirectory(fuzz)

set(check_api ${REEL_GENERATOR}.check_api ${PROJECT_SOURCE_DIR} $<TARGET_FILE:reel>
              ${CMAKE_CURRENT_SOURCE_DIR}/api.txt)
add_custom_target(api COMMAND ${check_api} --write DEPENDS reel COMMENT "Recording the API" VERBATIM)
if(NOT REEL_SANITIZE)
  add_test(NAME api_is_as_recorded COMMAND ${check_api})
endif()

# What the builds for other systems, in cross/, are compared with.
add_executable(cross_scenes cross/scenes.c cross/files.c)
target_include_directories(cross_scenes PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cross_scenes PRIVATE reel_world)

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
  get_filename_component(stem ${script} NAME_WE)
  string(REGEX REPLACE "^test" cli name ${stem})
  add_test(NAME ${name} COMMAND Python3::Interpreter ${script} -v)
  reel_describe_test(${name})
endforeach()
