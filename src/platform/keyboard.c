// Keys by their place on the keyboard, and what the layout prints on them.
#include "platform/platform.h"

#include <stdio.h>

// SDL's scancodes are USB usages. The key beside Enter has another one on European keyboards.
static const char *key_control(SDL_Scancode key) {
    return reel_key_control(key == SDL_SCANCODE_NONUSHASH ? SDL_SCANCODE_BACKSLASH : (int)key);
}

void keyboard_report_key(reel_window *window, const SDL_KeyboardEvent *event) {
    const char *control = key_control(event->keysym.scancode);
    if (control) {
        reel_device_event change = {.kind = event->repeat ? REEL_DEVICE_EVENT_KIND_REPEAT
                                                          : REEL_DEVICE_EVENT_KIND_CONTROL,
                                    .value = event->state == SDL_PRESSED};
        snprintf(change.control, sizeof change.control, "%s", control);
        events_push(window, change);
    }
}

// Keys show capitals, but SDL knows only those of ASCII.
static SDL_Keycode capital(SDL_Keycode letter) {
    bool is_latin = letter >= 0xe0 && letter <= 0xfe && letter != 0xf7;
    bool is_greek = letter >= 0x3b1 && letter <= 0x3c9 && letter != 0x3c2;
    bool is_cyrillic = letter >= 0x430 && letter <= 0x44f;
    return is_latin || is_greek || is_cyrillic ? letter - 0x20 : letter;
}

static bool types_a_character(int key) {
    return (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0) ||
           (key >= SDL_SCANCODE_MINUS && key <= SDL_SCANCODE_SLASH) ||
           key == SDL_SCANCODE_NONUSBACKSLASH;
}

void keyboard_report_layout(reel_window *window) {
    for (int key = SDL_SCANCODE_A; key <= SDL_SCANCODE_NONUSBACKSLASH; key++) {
        if (!types_a_character(key) || !reel_key_control(key)) {
            continue;
        }
        SDL_Keycode character = SDL_GetKeyFromScancode((SDL_Scancode)key);
        bool is_printed = character > ' ' && !(character & SDLK_SCANCODE_MASK);
        reel_device_event label = {.kind = REEL_DEVICE_EVENT_KIND_LABEL};
        snprintf(label.control, sizeof label.control, "%s", reel_key_control(key));
        snprintf(label.text, sizeof label.text, "%s",
                 is_printed ? SDL_GetKeyName(capital(character)) : "");
        events_push(window, label);
    }
}

void reel_window_set_clipboard(reel_window *window, const char *text) {
    (void)window;
    SDL_SetClipboardText(text);
}

void reel_window_get_clipboard(reel_window *window, reel_bytes *text) {
    (void)window;
    char *clipboard = SDL_GetClipboardText();
    reel_bytes_print(text, "%s", clipboard ? clipboard : "");
    SDL_free(clipboard);
}
