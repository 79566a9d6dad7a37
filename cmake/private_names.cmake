# Static libraries cannot hide what their files share, so each such name gets a prefix, and a program
# may then have a `model_create` of its own.

# Writes the private names that these archives define, each beside its new one.
function(reel_list_private_names nm list_file)
  execute_process(COMMAND ${nm} --extern-only --defined-only ${ARGN} OUTPUT_VARIABLE listing
                  ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [BDRT] [a-z][A-Za-z0-9_]*" names "${listing}")
  list(TRANSFORM names REPLACE " reel_private_" " ")
  list(FILTER names EXCLUDE REGEX " reel_")
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE "^ . (.*)" "\\1 reel_private_\\1\n")
  file(WRITE ${list_file} "# objcopy refuses an empty file.\n" ${names})
endfunction()

function(reel_rename objcopy list_file)
  foreach(archive ${ARGN})
    execute_process(COMMAND ${objcopy} --redefine-syms=${list_file} ${archive}
                    COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endfunction()

# In a project that fetches Reel, this file runs on each archive as it is made. USED are those of
# the modules below it.
if(DEFINED REEL_ARCHIVE)
  reel_list_private_names(${NM} ${REEL_ARCHIVE}.names ${REEL_ARCHIVE} ${USED})
  reel_rename(${OBJCOPY} ${REEL_ARCHIVE}.names ${REEL_ARCHIVE})
endif()
