reel_embed(reel pack_launcher ${CMAKE_CURRENT_LIST_DIR}/play.sh)
reel_embed(reel pack_reel_licence ${PROJECT_SOURCE_DIR}/LICENSE)
