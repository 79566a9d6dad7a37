file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/tools/(templates|cartridge|runtime)/")
add_executable(reel ${sources})
pkg_check_modules(tool_packages REQUIRED QUIET IMPORTED_TARGET assimp libcjson fluidsynth)
target_compile_definitions(reel PRIVATE REEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(reel PRIVATE PkgConfig::tool_packages)

# A game in C is a library that finds these modules, whole, in the program that loads it.
function(reel_offer_modules program)
  list(TRANSFORM ARGN PREPEND reel_ OUTPUT_VARIABLE libraries)
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${program} PRIVATE ${libraries} ${CMAKE_DL_LIBS})
  list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  target_link_options(${program} PRIVATE LINKER:--whole-archive ${archives}
                      LINKER:--no-whole-archive LINKER:--export-dynamic-symbol=reel_*)
endfunction()
reel_offer_modules(reel ${REEL_MODULES})
add_subdirectory(runtime)

# See home.c. An installed program finds its files from where it is, so a prefix can be moved.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/reel-checkout.txt CONTENT "@PROJECT_SOURCE_DIR@" @ONLY)
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/reel)
file(RELATIVE_PATH runtime ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/reel)
set_source_files_properties(home.c PROPERTIES COMPILE_DEFINITIONS
                            "INSTALLED_DATA=\"${data}\";INSTALLED_RUNTIME=\"${runtime}\"")

reel_embed(reel report_css report/page.css)

# A tool that needs packages or embedded files of its own adds them itself.
file(GLOB extras CONFIGURE_DEPENDS */tool.cmake)
foreach(extra ${extras})
  include(${extra})
endforeach()
