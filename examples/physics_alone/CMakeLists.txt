add_executable(physics_alone program.c)
target_link_libraries(physics_alone PRIVATE reel::physics)
add_test(NAME example_physics_alone COMMAND physics_alone)
