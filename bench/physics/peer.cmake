# Bullet is written in C++.
enable_language(CXX)
pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
# Only `make bench` installs it, and the other targets must configure without it.
if(NOT bullet_FOUND)
  return()
endif()
file(GLOB bullet_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
target_sources(reel-bench PRIVATE ${bullet_sources})
target_link_libraries(reel-bench PRIVATE PkgConfig::bullet)
