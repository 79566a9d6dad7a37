# reel_embed(TARGET SYMBOL FILE) compiles a file into a target. Its sources include
# "embedded/SYMBOL.h" for `const char SYMBOL[]`, which ends in an added zero, and `SYMBOL_size`,
# which does not count that zero.
function(reel_embed target symbol file)
  get_filename_component(file ${file} ABSOLUTE)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.py)
  file(CONFIGURE OUTPUT ${stem}.h CONTENT [[
#include <stddef.h>
extern const char @symbol@[];
extern const size_t @symbol@_size;
]] @ONLY)
  add_custom_command(OUTPUT ${stem}.c COMMAND Python3::Interpreter ${script} ${symbol} ${file}
                     ${stem}.c DEPENDS ${script} ${file} COMMENT "Embedding ${symbol}" VERBATIM)
  target_sources(${target} PRIVATE ${stem}.c)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
