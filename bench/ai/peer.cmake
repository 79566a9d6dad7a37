# The tests' plain version is the peer.
target_sources(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/ai/plain_boids.c)
target_include_directories(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
