# ../physics/peer.cmake links Bullet.
target_sources(reel-bench PRIVATE ${CMAKE_CURRENT_LIST_DIR}/bullet_cars.cpp)
set_property(TARGET reel-bench PROPERTY CXX_STANDARD 17)
