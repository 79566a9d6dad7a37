# The program that `reel pack` gives to players. Of the tools it shares only the command line.
add_executable(reel-runtime main.c manifest.c no_developer.c ../crash_guard.c ../game_library.c
               ../launch.c ../online.c ../options.c)
target_sources(reel PRIVATE manifest.c)

# The app is not linked whole, so that no_developer.c stands in for its keys and overlays.
set(offered ${REEL_MODULES})
list(REMOVE_ITEM offered app)
target_link_libraries(reel-runtime PRIVATE reel_app)
reel_offer_modules(reel-runtime ${offered})
target_link_options(reel-runtime PRIVATE -s)

add_library(reel_no_mp3_encoder MODULE no_mp3_encoder.c)
set_target_properties(reel_no_mp3_encoder PROPERTIES PREFIX "" OUTPUT_NAME no-mp3-encoder
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(reel_no_mp3_encoder PRIVATE -s)
add_dependencies(reel-runtime reel_no_mp3_encoder)
