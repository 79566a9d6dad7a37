// The optional parts of a weapon: its projectile, its splash and its light.
#ifndef REEL_WORLD_WEAPON_PARTS_H
#define REEL_WORLD_WEAPON_PARTS_H

#include <reel/data.h>
#include <reel/weapon.h>

// Fails for a part that is given without the field that switches it on. `def` is not resolved yet,
// and `data` is the file that it came from or NULL.
bool weapon_check_parts(const reel_weapon_def *def, const reel_data *data, reel_error *error);

#endif
