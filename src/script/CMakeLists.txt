reel_module(script USES base world HEADERS script.h)
target_sources(reel_script PRIVATE ${REEL_GENERATED}/bindings.c)
reel_embed(reel_script stubs_lua ${REEL_GENERATED}/reel.d.lua)
foreach(part behaviours console contacts data flow gui helpers made modules motion patch phrases reload saves ui)
  reel_embed(reel_script ${part}_lua lua/${part}.lua)
endforeach()

# Lua is linked statically, so that wraps.c can replace the calls that differ between machines.
pkg_check_modules(lua REQUIRED QUIET lua5.4)
find_library(LUA_ARCHIVE liblua5.4.a HINTS ${lua_LIBDIR} REQUIRED)
target_include_directories(reel_script SYSTEM PRIVATE ${lua_INCLUDE_DIRS})
target_link_libraries(reel_script PRIVATE ${LUA_ARCHIVE} ${CMAKE_DL_LIBS} m)
foreach(symbol luaH_getn lua_resume lua_topointer pow strcoll)
  target_link_options(reel_script INTERFACE LINKER:--wrap=${symbol})
endforeach()
# C modules, which unsafe scripts may load, find Lua in the program.
target_link_options(reel_script INTERFACE LINKER:--export-dynamic-symbol=lua*)
