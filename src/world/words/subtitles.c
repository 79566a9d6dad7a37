// Draws the line that is being said, and its choices, as one text that its panel fits.
#include <reel/draw.h>

#include "reel_fields.h"
#include "world/words/words.h"

#define SUBTITLE_LAYER 1000

void reel_dialogue_set_subtitles(reel_world *world, const reel_subtitle_def *def) {
    reel_subtitle_def resolved;
    if (world_resolve(world, &reel_subtitle_def_fields, def, &resolved, sizeof resolved))
        dialogue_of(world)->subtitles = resolved;
}

void dialogue_draw(reel_world *world) {
    const reel_subtitle_def *style = &dialogue_of(world)->subtitles;
    reel_spoken_line line;
    if (style->hidden || world->has_failed || !reel_dialogue_line(world, &line))
        return;
    reel_bytes text = {0};
    if (*line.text)
        reel_bytes_print(&text, "%s%s%s", line.name, *line.name ? ": " : "", line.text);
    int choices = reel_dialogue_choice_count(world), selection = reel_dialogue_selection(world);
    for (int i = 0; i < choices; i++)
        reel_bytes_print(&text, "%s%s %s", text.size ? "\n" : "", i == selection ? "●" : "○",
                         reel_dialogue_choice(world, i));
    float size = style->size * (float)world->def.design_height;
    if (text.size && !text.failed)
        reel_draw_text(world, (const char *)text.data, (reel_vec2){0, -1.5f * size},
                       &(reel_text_def){.size = size,
                                        .color = style->color,
                                        .background = style->background,
                                        .padding = {0.8f * size, 0.4f * size},
                                        .radius = 0.4f * size,
                                        .wrap = 0.75f * (float)world->def.design_width,
                                        .line_height = 1.35f,
                                        .anchor = REEL_ANCHOR_BOTTOM,
                                        .layer = SUBTITLE_LAYER});
    reel_bytes_free(&text);
}
