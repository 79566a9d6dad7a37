// The report as one page of HTML, with no script in it and nothing fetched.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "embedded/report_css.h"
#include "report.h"

enum {
    CELLS = 60,
    MOST_ROWS = 500
};

static const char *const event_colors[] = {"#40c4ff", "#e040fb", "#ff5252", "#69f0ae",
                                           "#ffffff", "#ff9e80", "#b388ff", "#c6ff00"};

typedef struct cell {
    double seconds;
    const report_spot *first;
} cell;

// One level's part of the page. Layer 0 is the players' places, and each event's follows.
typedef struct sheet {
    const report *all;
    reel_bytes *page;
    int level;
    report_map map;
    float pixels_a_metre;
} sheet;

static void write_text(reel_bytes *page, const char *text) {
    while (*text) {
        uint32_t character = reel_utf8_next(&text);
        if (character < 128 && strchr("<>&\"'", (int)character))
            reel_bytes_print(page, "&#%d;", (int)character);
        else
            reel_utf8_append(page, character);
    }
}

static void write_base64(reel_bytes *page, const reel_bytes *data) {
    const char *digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < data->size; at += 3) {
        size_t count = data->size - at < 3 ? data->size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)data->data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            reel_bytes_append(page, i <= count ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static void write_moment(const sheet *part, const report_spot *spot) {
    write_text(part->page, part->all->takes[spot->take].path);
    reel_bytes_print(part->page, ", tick %" PRId64, spot->tick);
}

static reel_vec2 pixel_of(const sheet *part, const report_spot *spot) {
    return (reel_vec2){(spot->position.x - part->map.left) * part->pixels_a_metre,
                       (spot->position.z - part->map.top) * part->pixels_a_metre};
}

static bool is_in_layer(const sheet *part, const report_spot *spot, int name) {
    return spot->level == part->level && spot->name == name;
}

static int count_layer(const sheet *part, int name) {
    int count = 0;
    for (int i = 0; i < part->all->spot_count; i++)
        count += is_in_layer(part, &part->all->spots[i], name);
    return count;
}

static const char *color_of(int name) {
    return name < 0 ? "#ffc242" : event_colors[name % REEL_COUNT(event_colors)];
}

static void write_heat(const sheet *part) {
    const int side = REPORT_MAP_PIXELS / CELLS;
    cell cells[CELLS * CELLS] = {0};
    double most = 0;
    for (int i = 0; i < part->all->spot_count; i++) {
        const report_spot *spot = &part->all->spots[i];
        if (!is_in_layer(part, spot, -1))
            continue;
        reel_vec2 pixel = pixel_of(part, spot);
        int column = (int)fminf(fmaxf(pixel.x / (float)side, 0), CELLS - 1);
        int row = (int)fminf(fmaxf(pixel.y / (float)side, 0), CELLS - 1);
        cell *visited = &cells[row * CELLS + column];
        visited->seconds += spot->seconds;
        visited->first = visited->first ? visited->first : spot;
        most = fmax(most, visited->seconds);
    }
    for (int i = 0; i < CELLS * CELLS; i++) {
        if (!cells[i].first)
            continue;
        // By the logarithm, or the place where everyone starts would drown the rest.
        double heat = log1p(cells[i].seconds * 10) / log1p(most * 10);
        reel_bytes_print(
            part->page,
            "<rect x='%d' y='%d' width='%d' height='%d' rx='3' fill='hsl(%.0f,100%%,55%%)' "
            "opacity='%.2f'><title>%.2f s here, first in ",
            i % CELLS * side, i / CELLS * side, side, side, 58 - 52 * heat, 0.2 + 0.7 * heat,
            cells[i].seconds);
        write_moment(part, cells[i].first);
        reel_bytes_print(part->page, "</title></rect>\n");
    }
}

// Halos add up where events crowd.
static void write_marks(const sheet *part, int name) {
    for (int is_dot = 0; is_dot <= 1; is_dot++) {
        for (int i = 0; i < part->all->spot_count; i++) {
            const report_spot *spot = &part->all->spots[i];
            if (!is_in_layer(part, spot, name))
                continue;
            reel_vec2 pixel = pixel_of(part, spot);
            if (!is_dot) {
                reel_bytes_print(part->page,
                                 "<ellipse cx='%.0f' cy='%.0f' rx='20' ry='20' opacity='0.13'/>",
                                 pixel.x, pixel.y);
                continue;
            }
            reel_bytes_print(part->page, "<circle cx='%.0f' cy='%.0f' r='5'><title>", pixel.x,
                             pixel.y);
            write_text(part->page, part->all->events.items[name]);
            reel_bytes_print(part->page, ": ");
            write_moment(part, spot);
            reel_bytes_print(part->page, "</title></circle>\n");
        }
    }
}

static void write_switch(const sheet *part, int name) {
    reel_bytes_print(part->page,
                     "<style>#s%d_%d:not(:checked) ~ svg .l%d { display: none; }</style>"
                     "<input type='checkbox' id='s%d_%d' checked>"
                     "<label for='s%d_%d' style='color: %s'>",
                     part->level, name + 1, name + 1, part->level, name + 1, part->level, name + 1,
                     color_of(name));
    write_text(part->page, name < 0 ? "went" : part->all->events.items[name]);
    reel_bytes_print(part->page, "</label>\n");
}

static void write_map(const sheet *part) {
    reel_bytes png = {0};
    reel_error error;
    if (!report_draw_map(part->all, &part->map, &png, &error))
        fprintf(stderr, "warning: a map has no picture: %s\n", error.message);
    float width = part->map.width * part->pixels_a_metre,
          height = part->map.depth * part->pixels_a_metre;
    reel_bytes_print(part->page, "<svg viewBox='0 0 %.0f %.0f'>\n", width, height);
    if (png.size > 0) {
        reel_bytes_print(part->page,
                         "<image width='%.0f' height='%.0f' href='data:image/png;base64,", width,
                         height);
        write_base64(part->page, &png);
        reel_bytes_print(part->page, "'/>\n");
    }
    reel_bytes_free(&png);
    for (int name = -1; name < part->all->events.count; name++) {
        reel_bytes_print(part->page, "<g class='l%d' fill='%s'>\n", name + 1, color_of(name));
        if (name < 0)
            write_heat(part);
        else
            write_marks(part, name);
        reel_bytes_print(part->page, "</g>\n");
    }
    reel_bytes_print(
        part->page,
        "</svg>\n<p>From above: X from %.1f to %.1f m across, Z from %.1f to %.1f m down.</p>\n",
        part->map.left, part->map.left + part->map.width, part->map.top,
        part->map.top + part->map.depth);
}

static void write_list(const sheet *part, int name) {
    int count = count_layer(part, name), rows = 0;
    reel_bytes_print(part->page, "<details><summary>");
    write_text(part->page, part->all->events.items[name]);
    reel_bytes_print(part->page, ": %d</summary><table>\n", count);
    for (int i = 0; i < part->all->spot_count && rows < MOST_ROWS; i++) {
        const report_spot *spot = &part->all->spots[i];
        if (!is_in_layer(part, spot, name))
            continue;
        rows++;
        reel_bytes_print(part->page, "<tr><td>");
        write_moment(part, spot);
        reel_bytes_print(part->page, "</td><td>%.1f, %.1f, %.1f</td></tr>\n", spot->position.x,
                         spot->position.y, spot->position.z);
    }
    if (rows < count)
        reel_bytes_print(part->page, "<tr><td>and %d more on the map</td></tr>", count - rows);
    reel_bytes_print(part->page, "</table></details>\n");
}

static void write_level(const report *all, int level, reel_bytes *page) {
    sheet part = {all, page, level, report_map_of(all, level)};
    if (!part.map.first)
        return;
    part.pixels_a_metre = REPORT_MAP_PIXELS / reel_max(part.map.width, part.map.depth);
    reel_bytes_print(page, "<section><h2>");
    write_text(page, *all->levels.items[level] ? all->levels.items[level] : "The world");
    reel_bytes_print(page, "</h2>\n");
    for (int name = -1; name < all->events.count; name++)
        if (count_layer(&part, name) > 0)
            write_switch(&part, name);
    write_map(&part);
    for (int name = 0; name < all->events.count; name++)
        if (count_layer(&part, name) > 0)
            write_list(&part, name);
    reel_bytes_print(page, "</section>\n");
}

void report_write_page(const report *all, reel_bytes *page) {
    reel_bytes_print(page,
                     "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
                     "<meta name='viewport' content='width=device-width'>\n"
                     "<title>Playtest report</title><style>\n%s</style></head><body>\n"
                     "<h1>Playtest report</h1>\n<p>Point at a spot for its take and tick. "
                     "<code>reel replay TAKE --seek TICK</code> goes there.</p>\n",
                     report_css);
    for (int level = 0; level < all->levels.count; level++)
        write_level(all, level, page);
    reel_bytes_print(page, "<h2>Takes</h2><table>\n");
    for (int i = 0; i < all->take_count; i++) {
        reel_bytes_print(page, "<tr><td>");
        write_text(page, all->takes[i].path);
        reel_bytes_print(page, "</td><td>%.0f&nbsp;s</td><td class='problem'>",
                         all->takes[i].seconds);
        write_text(page, all->takes[i].problem ? all->takes[i].problem : "");
        reel_bytes_print(page, "</td></tr>\n");
    }
    reel_bytes_print(page, "</table></body></html>\n");
}
