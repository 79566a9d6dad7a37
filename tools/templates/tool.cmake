# Each folder here is a template of `reel new`.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
     ${CMAKE_CURRENT_LIST_DIR}/*)
list(REMOVE_ITEM files tool.cmake templates.h)
set(includes "")
set(rows "")
set(choices "")
set(count 0)
foreach(file ${files})
  string(MAKE_C_IDENTIFIER templates/${file} symbol)
  reel_embed(reel ${symbol} ${CMAKE_CURRENT_LIST_DIR}/${file})
  get_filename_component(folder ${file} DIRECTORY)
  get_filename_component(name ${file} NAME)
  string(APPEND includes "#include \"${symbol}.h\"\n")
  string(APPEND rows "    {\"${folder}\", \"${name}\", ${symbol}, &${symbol}_size},\n")
  if(name MATCHES "^main\\.")
    math(EXPR count "${count} + 1")
    string(APPEND choices "{\"${folder}\", ${count}}, ")
  endif()
endforeach()
file(CONFIGURE OUTPUT embedded/template_files.c CONTENT [[
#include "@CMAKE_CURRENT_LIST_DIR@/templates.h"
@includes@const template_file template_files[] = {
@rows@    {0},
};
const reel_choice template_choices[] = {@choices@{0}};
]] @ONLY)
target_sources(reel PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded/template_files.c)
