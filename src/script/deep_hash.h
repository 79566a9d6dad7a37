// The hash of every value that a game's scripts can reach.
#ifndef REEL_SCRIPT_DEEP_HASH_H
#define REEL_SCRIPT_DEEP_HASH_H

#include "vm.h"

// It follows globals, top-level locals, upvalues, coroutines, tasks and entities' data, and changes
// nothing that a script can see. Gives 0 if memory runs out.
uint64_t deep_hash(script_vm *vm);

#endif
