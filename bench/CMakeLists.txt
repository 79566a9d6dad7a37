# bench/scenes/NAME.c defines bench_NAME(), which `reel-bench NAME` runs. bench/MODULE/ holds what
# a module's scenes share, such as their peer.
file(GLOB scenes CONFIGURE_DEPENDS scenes/*.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
set(scene_list "")
foreach(scene ${scenes})
  get_filename_component(name ${scene} NAME_WE)
  string(APPEND scene_list "SCENE(${name})\n")
endforeach()
file(CONFIGURE OUTPUT scene_list.h CONTENT "${scene_list}")

add_executable(reel-bench EXCLUDE_FROM_ALL ${sources})
target_include_directories(reel-bench PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}
                           ${PROJECT_SOURCE_DIR}/src)
list(TRANSFORM REEL_MODULES PREPEND reel_ OUTPUT_VARIABLE libraries)
target_link_libraries(reel-bench PRIVATE ${libraries})

# A peer that needs more than the engine's own dependencies adds itself.
file(GLOB peers CONFIGURE_DEPENDS */peer.cmake)
foreach(peer ${peers})
  include(${peer})
endforeach()
