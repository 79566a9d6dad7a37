// The retro machine on a Game Boy Advance: runs the game, and copies each picture to the hardware.
#include "meters.h"

#define IO16(offset) (*(volatile uint16_t *)(0x04000000 + (offset)))
#define IO32(offset) (*(volatile uint32_t *)(0x04000000 + (offset)))
#define SAVE_MEMORY ((volatile uint8_t *)0x0e000000)
#define BIOS_HANDLER (*(void (*volatile *)(void))0x03007ffc)
#define BIOS_INTERRUPTS (*(volatile uint16_t *)0x03007ff8)
#define FENCE() __asm__ volatile("" ::: "memory")
#define FAST_VARIABLE __attribute__((section(".bss.fast")))

enum {
    DISPLAY_CONTROL = 0x00,
    DISPLAY_STATUS = 0x04,
    BACKGROUND_CONTROLS = 0x08,
    BACKGROUND_SCROLLS = 0x10,
    GROUND_LINE = 0x20,
    BLEND = 0x50,
    SOUND_CONTROL = 0x82,
    SOUND_POWER = 0x84,
    SOUND_QUEUE = 0xa0,
    DMA_CHANNELS = 0xb0,
    SOUND_TIMER = 0x100,
    LOW_TIMER = 0x108,
    HIGH_TIMER = 0x10c,
    KEYS = 0x130,
    INTERRUPTS_ON = 0x200,
    INTERRUPTS_DUE = 0x202,
    INTERRUPT_MASTER = 0x208,
    // An emulator's log, where a console has nothing.
    LOG_TEXT = 0xfff600,
    LOG_SEND = 0xfff700,
    LOG_OPEN = 0xfff780,

    OBJECT_TABLE = 0x07000000,
    TIMER_ON = 0x80 << 16,
    TIMER_CASCADES = 4 << 16,
    BLANK_INTERRUPT = 1,
};

#define DMA_HALVES 0x80000000U
#define DMA_WORDS 0x84000000U
// Again after each line, to the same place.
#define DMA_EACH_LINE 0x22600000U
// Whenever the sound's queue runs low.
#define DMA_FOR_SOUND 0x32400000U

extern const reel_cartridge cartridge;
extern const uint8_t cartridge_art[];
extern uint8_t cartridge_state[];

static volatile cartridge_meters meters __attribute__((section(".bss.meters"), used));
static reel_retro machine FAST_VARIABLE;
static retro_bulk bulk;
static uint32_t last_clock FAST_VARIABLE, zones[RETRO_ZONE_COUNT + 1] FAST_VARIABLE;
static volatile uint32_t blanks FAST_VARIABLE;

// The hardware reads these while the next picture is being made.
static struct {
    picture_line lines[PICTURE_LINES];
    uint32_t blends[PICTURE_LINES], backdrops[(PICTURE_LINES + 1) / 2];
    // Two take turns, and the third stays silent for a frame that is late. They come last because
    // mGBA reads the 2,432 bytes before a sound, to see if it knows the driver.
    uint32_t sounds[3][PICTURE_SAMPLES / 4 + 8];
} shown;
static const uint32_t *volatile next_sound;

RETRO_INLINE void dma(int channel, const void *from, uint32_t to, uint32_t control) {
    volatile uint32_t *registers = &IO32(DMA_CHANNELS + 12 * channel);
    FENCE();
    registers[0] = (uint32_t)from;
    registers[1] = to;
    registers[2] = control;
    FENCE();
}

RETRO_INLINE void stop_dma(int channel) {
    IO16(DMA_CHANNELS + 12 * channel + 10) = 0;
}

RETRO_INLINE uint32_t read_clock(void) {
    uint32_t high, low;
    FENCE();
    do {
        high = IO16(HIGH_TIMER);
        low = IO16(LOW_TIMER);
    } while (high != IO16(HIGH_TIMER));
    FENCE();
    return high << 16 | low;
}

RETRO_FAST void retro_clock(retro_zone zone) {
    uint32_t now = read_clock();
    zones[zone] += now - last_clock;
    last_clock = now;
}

// A frame is exactly 304 samples long, so the sound starts afresh with each.
RETRO_FAST static void on_blank(void) {
    stop_dma(1);
    dma(1, next_sound, 0x04000000 + SOUND_QUEUE, DMA_WORDS | DMA_FOR_SOUND);
    next_sound = shown.sounds[2];
    blanks++;
    IO16(INTERRUPTS_DUE) = BLANK_INTERRUPT;
    BIOS_INTERRUPTS |= BLANK_INTERRUPT;
}

RETRO_FAST static void send_characters(const retro_picture *picture) {
    const picture_character *character = picture->characters;
    retro_clock(RETRO_ZONE_COUNT);
    for (int left = picture->character_count; left > 0; left--, character++) {
        register uint32_t from __asm__("r0") = (uint32_t)cartridge_art + character->source;
        register uint32_t to __asm__("r1") = VIDEO_MEMORY + character->slot * ROM_CHARACTER_SIZE;
        register uint32_t control __asm__("r2") = DMA_WORDS | ROM_CHARACTER_SIZE / 4;
        __asm__ volatile("stmia %0, {r0-r2}" ::"r"(&IO32(DMA_CHANNELS + 36)), "r"(from), "r"(to),
                         "r"(control));
    }
    const uint32_t *cell = picture->cells;
    uint32_t maps = VIDEO_MEMORY + VIDEO_MAPS;
    for (int left = picture->cell_count; left > 0; left--, cell++)
        __asm__ volatile("strh %0, [%1, %2]" ::"r"(*cell), "r"(maps), "r"(*cell >> 16));
    retro_clock(RETRO_ZONE_CACHE);
}

// The first line is set now, and each later one by a channel that runs between lines.
static void send_lines(const retro_picture *picture) {
    dma(3, picture->backdrops, (uint32_t)shown.backdrops, DMA_WORDS | sizeof shown.backdrops / 4);
    *(volatile uint16_t *)VIDEO_PALETTE = picture->backdrops[0];
    dma(2, (uint16_t *)shown.backdrops + 1, VIDEO_PALETTE, DMA_HALVES | DMA_EACH_LINE | 1);
    IO32(BLEND) = picture->has_lines ? picture->line_blends[0] : picture->blend;
    if (!picture->has_lines)
        return;
    dma(3, picture->lines, (uint32_t)shown.lines, DMA_WORDS | sizeof shown.lines / 4);
    dma(3, picture->line_blends, (uint32_t)shown.blends, DMA_WORDS | sizeof shown.blends / 4);
    dma(3, picture->lines, 0x04000000 + GROUND_LINE, DMA_WORDS | 4);
    dma(0, shown.lines + 1, 0x04000000 + GROUND_LINE, DMA_WORDS | DMA_EACH_LINE | 4);
    dma(3, shown.blends + 1, 0x04000000 + BLEND, DMA_WORDS | DMA_EACH_LINE | 1);
}

static void show(const retro_picture *picture) {
    stop_dma(0);
    stop_dma(2);
    stop_dma(3);
    IO16(DISPLAY_CONTROL) = (uint16_t)picture->display;
    dma(3, picture->backgrounds, 0x04000000 + BACKGROUND_CONTROLS, DMA_WORDS | 2);
    dma(3, picture->scroll, 0x04000000 + BACKGROUND_SCROLLS, DMA_WORDS | 4);
    dma(3, picture->objects, OBJECT_TABLE, DMA_WORDS | sizeof picture->objects / 4);
    for (int i = 0; i < picture->upload_count; i++) {
        const rom_upload *upload = &picture->uploads[i];
        dma(3, retro_source(&machine, upload->source), upload->address,
            DMA_WORDS | upload->size / 4);
    }
    send_characters(picture);
    send_lines(picture);
}

typedef struct __attribute__((may_alias)) sound_block {
    uint32_t words[4];
} sound_block;

RETRO_FAST static void hand_over_sound_and_save(const retro_picture *picture) {
    uint32_t *sound = shown.sounds[meters.shown & 1];
    retro_clock(RETRO_ZONE_COUNT);
    for (int i = 0; i < PICTURE_SAMPLES / 4; i += 4)
        *(sound_block *)(sound + i) = *(const sound_block *)(picture->sample_words + i);
    next_sound = sound;
    retro_clock(RETRO_ZONE_SOUND);
    for (uint32_t i = picture->save_start; i < picture->save_start + picture->save_size; i++)
        SAVE_MEMORY[i] = bulk.save[i];
}

static void wait_for_blank(void) {
    __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
}

// The screen turns red, and an emulator's log gets the message.
static void stop(const char *message) {
    IO16(LOG_OPEN) = 0xc0de;
    for (int i = 0; i == 0 || message[i - 1]; i++)
        *(volatile char *)(0x04000000 + LOG_TEXT + i) = message[i];
    IO16(LOG_SEND) = 0x101;
    stop_dma(2);
    IO16(DISPLAY_CONTROL) = 0;
    *(volatile uint16_t *)VIDEO_PALETTE = 0x0014;
    for (;;)
        wait_for_blank();
}

// It runs from RAM, as code that reads the save memory must.
RETRO_FAST static void read_save(void) {
    for (int i = 0; i < SAVE_MEMORY_SIZE; i++)
        bulk.save[i] = SAVE_MEMORY[i];
}

static void power_on(void) {
    IO16(DISPLAY_CONTROL) = 0;
    __builtin_memset(cartridge_state, 0, cartridge.state_size);
    read_save();
    retro_power_on(&machine, &bulk, cartridge_art);
    meters.machine = (uint32_t)&machine;
    IO32(HIGH_TIMER) = TIMER_ON | TIMER_CASCADES;
    IO32(LOW_TIMER) = TIMER_ON;
    IO16(SOUND_POWER) = 0x80;
    // The first direct channel, emptied, at full volume on both sides.
    IO16(SOUND_CONTROL) = 0x0b04;
    next_sound = shown.sounds[2];
    BIOS_HANDLER = on_blank;
    IO16(DISPLAY_STATUS) = 8;
    IO16(INTERRUPTS_ON) = BLANK_INTERRUPT;
    IO16(INTERRUPT_MASTER) = 1;
    wait_for_blank();
    IO32(SOUND_TIMER) = TIMER_ON | (65536 - FRAME_CYCLES / PICTURE_SAMPLES);
}

static unsigned read_buttons(void) {
#ifdef REEL_DEMO
    return cartridge.demo && machine.frames > 0 ? cartridge.demo(&machine, cartridge_state) : 0;
#else
    return ~IO16(KEYS) & 0x3ffU;
#endif
}

int main(void) {
    power_on();
    for (uint32_t last_blank = 0;; meters.shown++) {
        uint32_t start = read_clock();
        retro_begin_frame(&machine, read_buttons());
        retro_run_game(&machine, &cartridge, cartridge_state);
        if (!retro_end_frame(&machine))
            stop(bulk.failure);
        hand_over_sound_and_save(&machine.picture);
        uint32_t making = read_clock() - start;
        wait_for_blank();
        start = read_clock();
        meters.dropped += meters.shown > 0 ? blanks - last_blank - 1 : 0;
        last_blank = blanks;
        show(&machine.picture);
        meters.copying = read_clock() - start;
        meters.making = making;
        for (int zone = 0; zone < RETRO_ZONE_COUNT; zone++) {
            meters.zones[zone] = zones[zone];
            zones[zone] = 0;
        }
    }
}
