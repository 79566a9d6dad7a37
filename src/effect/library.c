// The built-in effects.
#include <reel/effect_data.h>

#include <string.h>

#include <reel/memory.h>

#include "embedded/bubbles_effect.h"
#include "embedded/droplets_effect.h"
#include "embedded/explosion_effect.h"
#include "embedded/fire_effect.h"
#include "embedded/geyser_effect.h"
#include "embedded/impact_effect.h"
#include "embedded/impact_metal_effect.h"
#include "embedded/muzzle_flash_effect.h"
#include "embedded/rocket_trail_effect.h"
#include "embedded/smoke_effect.h"
#include "embedded/sparks_effect.h"
#include "embedded/spatter_effect.h"
#include "embedded/splash_effect.h"
#include "embedded/wheel_dust_effect.h"
#include "embedded/wheel_marks_effect.h"
#include "embedded/wheel_spray_effect.h"
#include "embedded/wheel_stones_effect.h"

static const struct {
    const char *name, *text;
} library[] = {
    {"builtin:bubbles", bubbles_effect},
    {"builtin:droplets", droplets_effect},
    {"builtin:explosion", explosion_effect},
    {"builtin:fire", fire_effect},
    {"builtin:geyser", geyser_effect},
    {"builtin:impact", impact_effect},
    {"builtin:impact_metal", impact_metal_effect},
    {"builtin:muzzle_flash", muzzle_flash_effect},
    {"builtin:rocket_trail", rocket_trail_effect},
    {"builtin:smoke", smoke_effect},
    {"builtin:sparks", sparks_effect},
    {"builtin:spatter", spatter_effect},
    {"builtin:splash", splash_effect},
    {"builtin:wheel_dust", wheel_dust_effect},
    {"builtin:wheel_marks", wheel_marks_effect},
    {"builtin:wheel_spray", wheel_spray_effect},
    {"builtin:wheel_stones", wheel_stones_effect},
};

const char *reel_effect_builtin_name(int index) {
    return index >= 0 && index < REEL_COUNT(library) ? library[index].name : NULL;
}

const char *reel_effect_builtin_text(const char *name) {
    for (int i = 0; i < REEL_COUNT(library); i++)
        if (strcmp(library[i].name, name) == 0)
            return library[i].text;
    return NULL;
}
