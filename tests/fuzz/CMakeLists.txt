# Each file of targets/ gives damaged input to one reader. reel-fuzz runs one of them under
# libFuzzer, and fuzz_replay runs them all on the inputs that are kept.
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
list(TRANSFORM targets REPLACE ".*/(.*)\\.c" "TARGET(\\1)" OUTPUT_VARIABLE entries)
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT target_list.inc CONTENT "${entries}\n")

# The parsers of the modules and tools that are not linked.
set(borrowed src/script/tokens.c src/script/tuned_source.c tools/cars/files.c
             tools/cars/sheet.c tools/tiles/recipe.c tools/words/scan.c tests/asset/soundness.c)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(fuzz_targets OBJECT ${targets} ${borrowed} files.c fuzz.c models.c no_network.c worlds.c)
target_include_directories(fuzz_targets PUBLIC . ${CMAKE_CURRENT_BINARY_DIR}
                           PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(fuzz_targets PUBLIC reel_net test_support)

if(REEL_FUZZ)
  add_executable(reel-fuzz main.c mutate.c)
  target_link_libraries(reel-fuzz PRIVATE fuzz_targets)
  target_link_options(reel-fuzz PRIVATE -fsanitize=fuzzer)
endif()

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz_replay COMMAND fuzz_replay)
reel_describe_test(fuzz_replay)
