# The tests' plain version is the peer.
target_sources(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/water/plain_waves.c)
target_include_directories(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
