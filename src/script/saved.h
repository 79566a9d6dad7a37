// A script's part of a saved game, which lua/saves.lua makes and reads.
#ifndef REEL_SCRIPT_SAVED_H
#define REEL_SCRIPT_SAVED_H

#include <reel/archive.h>

#include "vm.h"

void saved_pass(script_vm *vm, reel_archive *archive);

#endif
