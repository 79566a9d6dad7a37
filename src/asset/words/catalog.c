// Messages by context and text.
#include "asset/words/catalog.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

const char *catalog_context(const catalog_message *message) {
    return message->has_context ? text_of(&message->context) : NULL;
}

static int *find_slot(const catalog *self, const char *context, const char *text) {
    for (uint64_t hash = reel_hash_text(reel_hash_text(0, context), text);; hash++) {
        int *slot = &self->slots[hash % (uint64_t)self->slot_count];
        const catalog_message *message = *slot ? &self->messages[*slot - 1] : NULL;
        if (!message ||
            (message->has_context == (context != NULL) && !strcmp(text_of(&message->text), text) &&
             (!context || !strcmp(text_of(&message->context), context))))
            return slot;
    }
}

catalog_message *catalog_find(const catalog *self, const char *context, const char *text) {
    int slot = self->slot_count ? *find_slot(self, context, text) : 0;
    return slot ? &self->messages[slot - 1] : NULL;
}

static bool grow_slots(catalog *self) {
    int slot_count = 4 * self->count + 64;
    int *slots = calloc((size_t)slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_count = slot_count;
    for (int i = 0; i < self->count; i++)
        *find_slot(self, catalog_context(&self->messages[i]), text_of(&self->messages[i].text)) =
            i + 1;
    return true;
}

void catalog_set_text(reel_bytes *bytes, const char *text) {
    bytes->size = 0;
    reel_bytes_append(bytes, text, strlen(text));
}

catalog_message *catalog_add(catalog *self, const char *context, const char *text) {
    catalog_message *message = catalog_find(self, context, text);
    if (message)
        return message;
    if ((2 * self->count >= self->slot_count && !grow_slots(self)) ||
        !REEL_RESERVE(NULL, self->messages, self->capacity, self->count + 1))
        return NULL;
    *find_slot(self, context, text) = self->count + 1;
    message = &self->messages[self->count++];
    *message = (catalog_message){.has_context = context != NULL};
    catalog_set_text(&message->context, context ? context : "");
    catalog_set_text(&message->text, text);
    return message->context.failed || message->text.failed ? NULL : message;
}

bool catalog_is_header(const catalog_message *message) {
    return !message->has_context && message->text.size == 0;
}

bool catalog_has_any_form(const catalog_message *message) {
    for (int form = 0; form < CATALOG_MOST_FORMS; form++)
        if (message->forms[form].size > 0)
            return true;
    return false;
}

bool catalog_is_translated(const catalog_message *message) {
    return !message->is_fuzzy && !message->is_obsolete && message->forms[0].size > 0;
}

void catalog_message_free(catalog_message *message) {
    reel_bytes *parts[] = {&message->context, &message->text,    &message->plural,
                           &message->notes,   &message->places,  &message->previous,
                           &message->flags,   &message->comments};
    for (int i = 0; i < REEL_COUNT(parts); i++)
        reel_bytes_free(parts[i]);
    for (int form = 0; form < CATALOG_MOST_FORMS; form++)
        reel_bytes_free(&message->forms[form]);
    *message = (catalog_message){0};
}

void catalog_free(catalog *self) {
    for (int i = 0; i < self->count; i++)
        catalog_message_free(&self->messages[i]);
    free(self->messages);
    free(self->slots);
    *self = (catalog){0};
}
