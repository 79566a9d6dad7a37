reel_module(ai USES base physics vehicle HEADERS agent.h boids.h driver.h navmesh.h population_def.h)

# Debian's Recast has no pkg-config file.
find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
target_include_directories(reel_ai SYSTEM PRIVATE ${RECAST_HEADERS})
target_link_libraries(reel_ai PRIVATE ${RECAST_LIBRARY} stdc++)
