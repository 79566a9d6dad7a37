# Runs tools/generator over the public headers. It rewrites only the files whose text changes.
set(REEL_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(REEL_GENERATOR ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
                   ${Python3_EXECUTABLE} -B -m generator)

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reel/*.h)
file(GLOB generator_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/generator/*.py)
file(GLOB lua_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/script/lua/*.lua)
set(generated_files ${REEL_GENERATED}/reel_fields.h ${REEL_GENERATED}/bindings.c
                    ${REEL_GENERATED}/reel.d.lua)
foreach(header ${public_headers})
  get_filename_component(stem ${header} NAME_WE)
  list(APPEND generated_files ${REEL_GENERATED}/fields/${stem}.c)
endforeach()

add_custom_command(OUTPUT ${REEL_GENERATED}/stamp BYPRODUCTS ${generated_files}
                   COMMAND ${REEL_GENERATOR} code ${PROJECT_SOURCE_DIR} ${REEL_GENERATED}
                   COMMAND ${CMAKE_COMMAND} -E touch ${REEL_GENERATED}/stamp
                   DEPENDS ${public_headers} ${lua_sources} ${generator_sources}
                   COMMENT "Reading the public headers" VERBATIM)
add_custom_target(reel_generate DEPENDS ${REEL_GENERATED}/stamp)

set(write_reference ${REEL_GENERATOR} docs ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs)
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(reference COMMAND ${write_reference} COMMENT "Writing the reference" VERBATIM)
  add_test(NAME reference_is_current COMMAND ${write_reference} --check)
endif()

# Compiles the descriptions of the defs in these public headers into a module.
function(reel_add_descriptions target)
  add_dependencies(${target} reel_generate)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${REEL_GENERATED}>)
  foreach(header ${ARGN})
    if(EXISTS ${PROJECT_SOURCE_DIR}/include/reel/${header})
      get_filename_component(stem ${header} NAME_WE)
      target_sources(${target} PRIVATE ${REEL_GENERATED}/fields/${stem}.c)
    endif()
  endforeach()
endfunction()
