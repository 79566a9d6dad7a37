file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/tools/(templates|cartridge)/")
add_executable(reel ${sources})
pkg_check_modules(tool_packages REQUIRED QUIET IMPORTED_TARGET assimp libcjson fluidsynth)
target_compile_definitions(reel PRIVATE REEL_VERSION="${PROJECT_VERSION}"
                           REEL_INCLUDE_FOLDER="${PROJECT_SOURCE_DIR}/include")
target_include_directories(reel PRIVATE ${PROJECT_SOURCE_DIR}/src)

# A game in C is a library that finds the whole engine in this program.
list(TRANSFORM REEL_MODULES PREPEND reel_ OUTPUT_VARIABLE libraries)
target_link_libraries(reel PRIVATE ${libraries} PkgConfig::tool_packages ${CMAKE_DL_LIBS})
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
target_link_options(reel PRIVATE LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
target_link_options(reel PRIVATE LINKER:--export-dynamic-symbol=reel_*)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} templates/*)
foreach(template ${templates})
  string(MAKE_C_IDENTIFIER ${template} symbol)
  reel_embed(reel ${symbol} ${template})
endforeach()
reel_embed(reel report_css report/page.css)

# A tool that needs packages or embedded files of its own adds them itself.
file(GLOB extras CONFIGURE_DEPENDS */tool.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
