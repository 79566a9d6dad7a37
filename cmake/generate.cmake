# Runs tools/generator over the public headers. It rewrites only the files whose text changes.
set(REEL_GENERATED ${PROJECT_BINARY_DIR}/generated)
set(REEL_GENERATOR ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools
                   ${Python3_EXECUTABLE} -B -m generator)

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/reel/*.h)
file(GLOB generator_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/generator/*.py)
set(generated_files ${REEL_GENERATED}/reel_fields.h)
foreach(header ${public_headers})
  get_filename_component(stem ${header} NAME_WE)
  list(APPEND generated_files ${REEL_GENERATED}/fields/${stem}.c)
endforeach()

add_custom_command(OUTPUT ${REEL_GENERATED}/stamp BYPRODUCTS ${generated_files}
                   COMMAND ${REEL_GENERATOR} code ${PROJECT_SOURCE_DIR}/include/reel
                           ${REEL_GENERATED}
                   COMMAND ${CMAKE_COMMAND} -E touch ${REEL_GENERATED}/stamp
                   DEPENDS ${public_headers} ${generator_sources}
                   COMMENT "Reading the public headers" VERBATIM)
add_custom_target(reel_generate DEPENDS ${REEL_GENERATED}/stamp)

# Compiles the descriptions of the defs in these public headers into a module.
function(reel_add_descriptions target)
  add_dependencies(${target} reel_generate)
  target_include_directories(${target} PUBLIC ${REEL_GENERATED})
  foreach(header ${ARGN})
    if(EXISTS ${PROJECT_SOURCE_DIR}/include/reel/${header})
      get_filename_component(stem ${header} NAME_WE)
      target_sources(${target} PRIVATE ${REEL_GENERATED}/fields/${stem}.c)
    endif()
  endforeach()
endfunction()
