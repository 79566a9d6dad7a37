# The baker is part of the reel program, so its tracer is compiled in here again.
find_library(embree_library embree3 REQUIRED)
set(tools ${PROJECT_SOURCE_DIR}/tools)
target_sources(reel-bench PRIVATE ${tools}/bake/tracer.c ${tools}/bake/fans.c ${tools}/posed.c
                                  ${tools}/texels.c)
target_link_libraries(reel-bench PRIVATE ${embree_library})
