# The Debian package, which `cpack` makes of what install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Reel authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The reel program, which plays, edits and packs games in Lua and C, with the
libraries, headers, documentation and sample games.")

# The libraries are static, so a program that links them needs what they were built with. The reel
# program itself needs a compiler, instruments, drivers, and the notices that it copies into packs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(READ scripts/packages.txt packages)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/packages.txt)
string(REGEX MATCH "\\[build\\][^[]*" packages "${packages}")
string(REGEX MATCHALL "\n[a-z][^\n]*" packages "${packages}")
list(TRANSFORM packages STRIP)
list(REMOVE_ITEM packages build-essential cmake ninja-build pkg-config python3 libembree-dev
     libpng-dev libjpeg-dev libassimp-dev libfluidsynth-dev)
list(PREPEND packages gcc g++ libc6-dev)
list(JOIN packages ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, pkg-config, gcc-arm-none-eabi")
include(CPack)
