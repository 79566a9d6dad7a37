# Run while installing. Static libraries cannot hide what their files share, so each such name gets
# a prefix, and a program may then have a `sound_create` of its own.
function(reel_prefix_private_names nm objcopy list_file)
  execute_process(COMMAND ${nm} --extern-only --defined-only ${ARGN} OUTPUT_VARIABLE listing
                  ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [BDRT] [a-z][A-Za-z0-9_]*" names "${listing}")
  list(FILTER names EXCLUDE REGEX " reel_")
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE "^ . (.*)" "\\1 reel_private_\\1\n")
  if(names)
    file(WRITE ${list_file} ${names})
    foreach(archive ${ARGN})
      execute_process(COMMAND ${objcopy} --redefine-syms=${list_file} ${archive}
                      COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
  endif()
endfunction()
