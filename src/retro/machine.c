// A frame from start to end, and the machine's input, names and failures.
#include "machine.h"

static const char *const kind_names[] = {[ROM_STAGE] = "a stage",
                                         [ROM_ANIMATION] = "a sprite",
                                         [ROM_PICTURE] = "a picture",
                                         [ROM_SOUND] = "a sound",
                                         [ROM_SONG] = "a song"};

void retro_power_on(reel_retro *retro, retro_bulk *bulk, const uint8_t *rom) {
    retro->rom = rom;
    retro->bulk = bulk;
    retro->random = 1;
    retro->shown_fade = -1;
    retro->sprites.objects_used = PICTURE_OBJECTS;
}

void retro_begin_frame(reel_retro *retro, unsigned buttons) {
    retro_picture *picture = &retro->picture;
    picture->upload_count = picture->character_count = picture->cell_count = 0;
    picture->save_size = 0;
    retro->staged_size = 0;
    retro->sprites.count = 0;
    retro->old_buttons = retro->buttons;
    retro->buttons = buttons;
}

void retro_run_game(reel_retro *retro, const reel_cartridge *game, void *state) {
    if (retro->frames == 0 && game->start)
        game->start(retro, state);
    if (game->tick && !retro->bulk->failure[0])
        game->tick(retro, state);
}

bool retro_end_frame(reel_retro *retro) {
    if (!retro->stage)
        retro_fail(retro, "the game shows no stage: enter one as it starts", "", "");
    if (retro->bulk->failure[0])
        return false;
    stage_finish(retro);
    retro_clock(RETRO_ZONE_COUNT);
    sprites_finish(retro);
    retro_clock(RETRO_ZONE_SPRITES);
    mixer_finish(retro);
    retro_clock(RETRO_ZONE_SOUND);
    retro->frames++;
    return !retro->bulk->failure[0];
}

void retro_swap_rom(reel_retro *retro, const uint8_t *rom) {
    reel_retro_asset song = retro->mixer.song;
    uint32_t written_rows = retro->written_overlay_rows;
    bool keeps_overlay =
        retro_header(retro)->overlay_characters == ((const rom_header *)rom)->overlay_characters;
    retro->rom = rom;
    for (int i = 0; i < VOICES; i++)
        retro->mixer.voices[i].sound = 0;
    for (int i = 0; i < SPRITE_UNITS; i++)
        retro->sprites.owners[i] = 0;
    retro->mixer.song = 0;
    reel_retro_music(retro, song);
    reel_retro_pixel corner = retro->corner;
    // Entering clears only the rows that it knows to be written.
    retro->written_overlay_rows = keeps_overlay ? 0 : written_rows;
    reel_retro_enter(retro, retro->stage_asset);
    retro->written_overlay_rows = keeps_overlay ? written_rows : 0;
    reel_retro_scroll(retro, corner);
}

bool retro_fail(reel_retro *retro, const char *before, const char *name, const char *after) {
    char *failure = retro->bulk->failure;
    if (failure[0])
        return false;
    const char *parts[] = {before, name, after};
    size_t length = 0;
    for (int i = 0; i < 3; i++)
        for (const char *text = parts[i]; *text && length + 1 < sizeof retro->bulk->failure; text++)
            failure[length++] = *text;
    failure[length] = '\0';
    return false;
}

void reel_retro_fail(reel_retro *retro, const char *message) {
    retro_fail(retro, message && *message ? message : "the game has failed", "", "");
}

unsigned reel_retro_down(const reel_retro *retro, unsigned buttons) {
    return retro->buttons & buttons;
}

unsigned reel_retro_pressed(const reel_retro *retro, unsigned buttons) {
    return retro->buttons & ~retro->old_buttons & buttons;
}

int reel_retro_frames(const reel_retro *retro) {
    return retro->frames;
}

int reel_retro_random(reel_retro *retro, int low, int high) {
    uint32_t span = (uint32_t)high - (uint32_t)low;
    if (low > high || span > 0xffff)
        return retro_fail(retro, "a random number needs limits from 0 to 65535 apart", "", "");
    retro->random = retro->random * 1664525U + 1013904223U;
    return low + (int)((retro->random >> 16) * (span + 1) >> 16);
}

int retro_compare_text(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return (unsigned char)*a - (unsigned char)*b;
}

reel_retro_asset reel_retro_find(reel_retro *retro, const char *name) {
    rom_list list = retro_header(retro)->names;
    const rom_name *names = retro_at(retro, list.first);
    name = name ? name : "";
    for (int low = 0, high = (int)list.count; low < high;) {
        int middle = (low + high) >> 1;
        int order = retro_compare_text(name, retro_at(retro, names[middle].text));
        if (order == 0)
            return middle + 1;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return retro_fail(retro, "cartridge.reel: nothing is called '", name, "'");
}

RETRO_SLOW static const void *refuse_asset(reel_retro *retro, reel_retro_asset asset,
                                           rom_kind kind) {
    rom_list list = retro_header(retro)->names;
    const rom_name *names = retro_at(retro, list.first);
    if ((uint32_t)asset - 1 >= list.count)
        retro_fail(retro, "expected ", kind_names[kind], " from reel_retro_find");
    else
        retro_fail(retro, retro_at(retro, names[asset - 1].text), " is not ", kind_names[kind]);
    return NULL;
}

RETRO_FAST const void *retro_asset(reel_retro *retro, reel_retro_asset asset, rom_kind kind) {
    rom_list list = retro_header(retro)->names;
    const rom_name *names = retro_at(retro, list.first);
    if ((uint32_t)asset - 1 >= list.count || names[asset - 1].kind != kind)
        return refuse_asset(retro, asset, kind);
    return retro_at(retro, names[asset - 1].item);
}

const void *retro_detail(reel_retro *retro, rom_stage_kind kind) {
    static const char *const names[] = {
        [ROM_LEVEL] = "level", [ROM_TRACK] = "track", [ROM_TOWER] = "tower"};
    const rom_stage *stage = retro_at(retro, retro->stage);
    if (retro->stage && stage->kind == kind)
        return retro_at(retro, stage->detail);
    retro_fail(retro, "the stage is not a ", names[kind], ": enter one first");
    return NULL;
}

bool retro_upload(reel_retro *retro, rom_upload upload) {
    retro_picture *picture = &retro->picture;
    if (picture->upload_count == PICTURE_UPLOADS)
        return false;
    picture->uploads[picture->upload_count++] = upload;
    return true;
}

uint32_t *retro_stage_upload(reel_retro *retro, uint32_t address, uint32_t size) {
    uint32_t start = retro->staged_size;
    if (start + size > PICTURE_STAGING_SIZE ||
        !retro_upload(retro, (rom_upload){PICTURE_STAGED | start, address, size}))
        return NULL;
    retro->staged_size += size;
    return retro->bulk->staging + start / 4;
}
