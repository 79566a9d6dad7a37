# The peer makes its own OpenGL calls.
target_link_libraries(reel-bench PRIVATE PkgConfig::render_packages)
