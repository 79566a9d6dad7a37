find_library(embree_library embree3 REQUIRED)
target_link_libraries(reel PRIVATE ${embree_library})
