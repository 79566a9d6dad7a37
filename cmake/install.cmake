# What `cmake --install` puts in a prefix. Nothing there names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(staged ${PROJECT_BINARY_DIR}/install)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/reel)

# Sorts what a module links into other modules, and files or flags for the linker.
function(reel_read_links target modules_name others_name)
  get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
  if(NOT links)
    set(links "")
  endif()
  list(TRANSFORM links REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
  set(modules "")
  set(others "")
  foreach(link ${links})
    if(link MATCHES "^reel_(.*)")
      list(APPEND modules ${CMAKE_MATCH_1})
    elseif(link STREQUAL "Threads::Threads")
      list(APPEND others -pthread)
    elseif(TARGET ${link})
      get_target_property(files ${link} INTERFACE_LINK_LIBRARIES)
      list(APPEND others ${files})
    else()
      list(APPEND others ${link})
    endif()
  endforeach()
  list(TRANSFORM others REPLACE "^([a-z].*)" "-l\\1")
  get_target_property(options ${target} INTERFACE_LINK_OPTIONS)
  if(options)
    list(TRANSFORM options REPLACE "^LINKER:" "-Wl,")
    list(APPEND others ${options})
  endif()
  set(${modules_name} ${modules} PARENT_SCOPE)
  set(${others_name} ${others} PARENT_SCOPE)
endfunction()

# Writes and installs NAME.pc for these modules and all that they use, in the order for a linker.
function(reel_install_pc pc_name)
  set(wanted ${ARGN})
  set(from_last ${REEL_MODULES})
  list(REVERSE from_last)
  set(own "-L\${libdir}")
  set(outside "")
  foreach(module ${from_last})
    if(module IN_LIST wanted)
      reel_read_links(reel_${module} modules others)
      list(APPEND wanted ${modules})
      list(APPEND own -lreel_${module})
      list(APPEND outside ${others})
    endif()
  endforeach()
  # pkg-config would put a backslash in the pattern.
  list(TRANSFORM outside REPLACE "^-Wl,--export-dynamic-symbol=.*" -rdynamic)
  list(APPEND own ${outside})
  list(JOIN own " " pc_libraries)
  file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/reel.pc.in ${staged}/${pc_name}.pc @ONLY)
  install(FILES ${staged}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Each module gets a pkg-config file and a line in the CMake package. Both name other libraries by
# their files, so that a program which uses only physics needs no package of SDL's.
set(imports "")
foreach(module ${REEL_MODULES})
  install(TARGETS reel_${module} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR})
  reel_install_pc(reel-${module} ${module})
  reel_read_links(reel_${module} links others)
  list(TRANSFORM links PREPEND reel::)
  list(APPEND links ${others})
  string(APPEND imports "_reel_import(${module} \"${links}\")\n")
endforeach()
reel_install_pc(reel app script)
install(SCRIPT cmake/private_names.cmake)
install(CODE "set(archives \${CMAKE_INSTALL_MANIFEST_FILES})
              list(FILTER archives INCLUDE REGEX [[/libreel_[a-z_]+[.]a$]])
              list(TRANSFORM archives PREPEND \"\$ENV{DESTDIR}\")
              reel_list_private_names([[${CMAKE_NM}]] [[${staged}/private_names.txt]] \${archives})
              reel_rename([[${CMAKE_OBJCOPY}]] [[${staged}/private_names.txt]] \${archives})")

configure_package_config_file(cmake/reel-config.cmake.in ${staged}/reel-config.cmake
                              INSTALL_DESTINATION ${package_folder}
                              PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR
                              NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(${staged}/reel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${staged}/reel-config.cmake ${staged}/reel-config-version.cmake
        DESTINATION ${package_folder})

install(DIRECTORY include/reel DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The notices of what is compiled in.
foreach(package fonts-dejavu-core liblua5.4-dev libcglm-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${package}.txt OPTIONAL)
endforeach()
install(DIRECTORY docs examples games DESTINATION ${CMAKE_INSTALL_DOCDIR}
        PATTERN __pycache__ EXCLUDE PATTERN *.take EXCLUDE)

if(NOT REEL_TOOLS)
  return()
endif()

install(TARGETS reel)
install(TARGETS reel-runtime reel_no_mp3_encoder DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/reel)

# What the program compiles games and cartridges from, laid out as in the checkout. The headers have
# a folder to themselves, since the cross compiler must not see this machine's C library.
set(data ${CMAKE_INSTALL_DATADIR}/reel)
install(DIRECTORY include DESTINATION ${data})
install(DIRECTORY src/retro DESTINATION ${data}/src PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY tools/cartridge DESTINATION ${data}/tools)

# The program writes these from its own tables.
function(reel_install_manual kind folder name)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:reel>]] manual ${kind}
                                OUTPUT_FILE [[${staged}/${kind}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${staged}/${kind} DESTINATION ${folder} RENAME ${name})
endfunction()
reel_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 reel.1)
reel_install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions reel)
reel_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _reel)
