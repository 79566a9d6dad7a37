# Bullet is written in C++.
enable_language(CXX)
pkg_check_modules(bullet REQUIRED QUIET IMPORTED_TARGET bullet)
file(GLOB bullet_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
target_sources(reel-bench PRIVATE ${bullet_sources})
target_link_libraries(reel-bench PRIVATE PkgConfig::bullet)
