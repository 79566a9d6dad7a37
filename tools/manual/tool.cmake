reel_embed(reel manual_ending ${CMAKE_CURRENT_LIST_DIR}/ending.man)
reel_embed(reel completion_bash ${CMAKE_CURRENT_LIST_DIR}/completion.bash)
reel_embed(reel completion_zsh ${CMAKE_CURRENT_LIST_DIR}/completion.zsh)
