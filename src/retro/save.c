// Saves. Two slots take turns, so a write that is cut short spoils only the older one.
#include "machine.h"

// A slot is these numbers of four bytes, low byte first, and then the data.
enum {
    SLOT_CHECK = 0,
    SLOT_VERSION = 4,
    SLOT_SERIAL = 8,
    SLOT_SIZE = 12,
    SLOT_DATA = 16,
    SAVE_VERSION = 1,
};

static uint32_t read_number(const uint8_t *bytes) {
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void write_number(uint8_t *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

// FNV-1a.
static uint32_t check_of(const uint8_t *slot, uint32_t size) {
    uint32_t check = 2166136261U;
    for (uint32_t i = SLOT_VERSION; i < SLOT_DATA + size; i++)
        check = (check ^ slot[i]) * 16777619U;
    return check;
}

static bool is_whole(const uint8_t *slot) {
    uint32_t size = read_number(slot + SLOT_SIZE);
    return read_number(slot + SLOT_VERSION) == SAVE_VERSION && size <= REEL_RETRO_SAVE_SIZE &&
           read_number(slot + SLOT_CHECK) == check_of(slot, size);
}

static const uint8_t *newest_slot(const reel_retro *retro) {
    const uint8_t *first = retro->bulk->save, *second = first + SAVE_SLOT_SIZE;
    bool is_second_newer = read_number(second + SLOT_SERIAL) > read_number(first + SLOT_SERIAL);
    const uint8_t *newer = is_second_newer ? second : first;
    const uint8_t *older = is_second_newer ? first : second;
    return is_whole(newer) ? newer : is_whole(older) ? older : NULL;
}

void reel_retro_save(reel_retro *retro, const void *data, size_t size) {
    if (size > REEL_RETRO_SAVE_SIZE) {
        retro_fail(retro, "a save holds at most 1008 bytes", "", "");
        return;
    }
    const uint8_t *newest = newest_slot(retro);
    retro_picture *picture = &retro->picture;
    // A second save in one frame replaces the first, which has not been written out yet.
    if (picture->save_size == 0)
        picture->save_start = newest == retro->bulk->save ? SAVE_SLOT_SIZE : 0;
    picture->save_size = SLOT_DATA + (uint32_t)size;
    uint8_t *slot = retro->bulk->save + picture->save_start;
    write_number(slot + SLOT_SERIAL, newest ? read_number(newest + SLOT_SERIAL) + 1 : 1);
    write_number(slot + SLOT_VERSION, SAVE_VERSION);
    write_number(slot + SLOT_SIZE, (uint32_t)size);
    for (size_t i = 0; i < size; i++)
        slot[SLOT_DATA + i] = ((const uint8_t *)data)[i];
    write_number(slot + SLOT_CHECK, check_of(slot, (uint32_t)size));
}

bool reel_retro_load(const reel_retro *retro, void *data, size_t size) {
    const uint8_t *slot = newest_slot(retro);
    if (!slot || read_number(slot + SLOT_SIZE) != size)
        return false;
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)data)[i] = slot[SLOT_DATA + i];
    return true;
}
