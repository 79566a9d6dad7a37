# cglm is used through its headers alone. The tests' exact version gives the quality figures.
target_sources(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests/anim/exact.c)
target_include_directories(reel-bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
