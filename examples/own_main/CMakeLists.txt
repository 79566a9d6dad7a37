add_executable(own_main program.c)
target_link_libraries(own_main PRIVATE reel::app)
