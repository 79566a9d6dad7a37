// Draws windows: their colour, image, border and text, and then those inside them.
#include "gui/draw.h"

#include <string.h>

#define LINE_HEIGHT 1.2f
#define FOCUS_RING_WIDTH 1.5f
#define POINTER_HEIGHT 0.06f

enum {
    MOST_TILES_A_SIDE = 64
};

reel_color gui_color(const gui_pen *pen, gui_property property) {
    reel_vec4 color = gui_vector(pen->gui, pen->window, property);
    return (reel_color){reel_clamp(color.x, 0, 1), reel_clamp(color.y, 0, 1),
                        reel_clamp(color.z, 0, 1), reel_clamp(color.w, 0, 1)};
}

reel_color gui_ink(const gui_pen *pen) {
    const reel_gui_state *gui = pen->gui;
    bool lights_up =
        gui->input.hover == pen->window && gui_is_declared(gui, pen->window, PROPERTY_HOVER_COLOR);
    return gui_color(pen, lights_up ? PROPERTY_HOVER_COLOR : PROPERTY_FORE_COLOR);
}

static void draw_figure(const gui_pen *pen, gui_box box, reel_figure_def def) {
    if (box.width > 0 && box.height > 0)
        reel_drawing_rect(pen->drawing, (reel_vec2){box.x, box.y},
                          (reel_vec2){box.width, box.height}, &def);
}

void gui_draw_box(const gui_pen *pen, gui_box box, reel_color color, float radius) {
    if (color.a > 0)
        draw_figure(pen, box, (reel_figure_def){.color = color, .radius = reel_max(radius, 0)});
}

static void push_clip(const gui_pen *pen, gui_box box) {
    // A clip of plain zeros would be none at all.
    reel_vec4 clip = {box.x, box.y, box.width > 0 ? box.width : REEL_ZERO, box.height};
    reel_drawing_push(pen->drawing, &(reel_scope_def){.clip = clip});
}

static void draw_placeholder(const gui_pen *pen, gui_box box, float alpha) {
    reel_figure_def line = {.color = {1, 0.3f, 0.9f, 0.6f * alpha}, .thickness = 1};
    reel_vec2 first = {box.x, box.y}, last = {box.x + box.width, box.y + box.height};
    gui_draw_box(pen, box, (reel_color){1, 0.3f, 0.9f, 0.15f * alpha}, 0);
    draw_figure(pen, box, line);
    reel_drawing_line(pen->drawing, first, last, &line);
    reel_drawing_line(pen->drawing, (reel_vec2){first.x, last.y}, (reel_vec2){last.x, first.y},
                      &line);
}

void gui_draw_image(const gui_pen *pen, const char *name, gui_box box, reel_sprite_def def) {
    reel_gui_state *gui = pen->gui;
    if (!*name || def.color.a <= 0 || box.width <= 0 || box.height <= 0)
        return;
    if (gui_same_name(name, "_white")) {
        gui_draw_box(pen, box, def.color, 0);
        return;
    }
    const char *path = gui_find_file(gui, pen->window, REEL_GUI_FILE_KIND_IMAGE, name);
    def.size = (reel_vec2){box.width, box.height};
    if (path)
        gui->host.draw_image(gui->host.context, path, (reel_vec2){box.x, box.y}, &def);
    else
        draw_placeholder(pen, box, def.color.a);
}

// `matscalex` says how often the image repeats; below 0 it is mirrored.
static void draw_background(const gui_pen *pen, gui_box box) {
    const char *name = gui_text(pen->gui, pen->window, PROPERTY_BACKGROUND);
    reel_vec2 scale = {gui_number(pen->gui, pen->window, PROPERTY_MAT_SCALE_X),
                       gui_number(pen->gui, pen->window, PROPERTY_MAT_SCALE_Y)};
    reel_sprite_def def = {
        .color = gui_color(pen, PROPERTY_MAT_COLOR), .flip_x = scale.x < 0, .flip_y = scale.y < 0};
    float columns = reel_clamp(fabsf(scale.x), 0.001f, MOST_TILES_A_SIDE);
    float rows = reel_clamp(fabsf(scale.y), 0.001f, MOST_TILES_A_SIDE);
    bool is_cut = columns != floorf(columns) || rows != floorf(rows);
    if (!*name)
        return;
    if (is_cut)
        push_clip(pen, box);
    reel_vec2 tile = {box.width / columns, box.height / rows};
    for (int row = 0; row < (int)ceilf(rows); row++)
        for (int column = 0; column < (int)ceilf(columns); column++)
            gui_draw_image(pen, name,
                           (gui_box){box.x + (float)column * tile.x, box.y + (float)row * tile.y,
                                     tile.x, tile.y},
                           def);
    if (is_cut)
        reel_drawing_pop(pen->drawing);
}

static void draw_color(const gui_pen *pen, gui_box box, bool fills_screen) {
    reel_figure_def def = {.color = gui_color(pen, PROPERTY_BACK_COLOR)};
    bool fades = gui_is_declared(pen->gui, pen->window, PROPERTY_GRADIENT);
    def.gradient = fades ? gui_color(pen, PROPERTY_GRADIENT) : def.color;
    if (def.color.a <= 0 && def.gradient.a <= 0)
        return;
    def.color.a = def.color.a > 0 ? def.color.a : REEL_ZERO;
    def.gradient.a = def.gradient.a > 0 ? def.gradient.a : REEL_ZERO;
    if (fills_screen) {
        reel_drawing_fill(pen->drawing, &def);
    } else {
        def.radius = reel_max(gui_number(pen->gui, pen->window, PROPERTY_RADIUS), 0);
        draw_figure(pen, box, def);
    }
}

static void draw_surface(const gui_pen *pen) {
    reel_gui_state *gui = pen->gui;
    const gui_window *window = &gui->windows.items[pen->window];
    bool fills = window->anchor == REEL_ANCHOR_SCREEN;
    bool is_whole_design = pen->window == 0 && window->box.x <= 0 && window->box.y <= 0 &&
                           window->box.width >= gui->size.x && window->box.height >= gui->size.y;
    gui_box box = fills ? gui_screen_box(gui) : window->box;
    const char *shader = gui_text(gui, pen->window, PROPERTY_SHADER);
    shader = *shader ? gui_find_file(gui, pen->window, REEL_GUI_FILE_KIND_SHADER, shader) : NULL;
    bool is_shaded = shader && gui->host.push_shader(gui->host.context, shader);
    draw_color(pen, box, gui->layout.is_screen && (fills || is_whole_design));
    draw_background(pen, box);
    if (is_shaded)
        reel_drawing_pop(pen->drawing);
}

static void draw_outline(const gui_pen *pen, reel_color color, float thickness) {
    float radius = reel_max(gui_number(pen->gui, pen->window, PROPERTY_RADIUS), 0);
    if (color.a > 0 && thickness > 0)
        draw_figure(pen, pen->gui->windows.items[pen->window].box,
                    (reel_figure_def){.color = color, .thickness = thickness, .radius = radius});
}

static void choose_font(const gui_pen *pen, reel_text_def *style) {
    static const char *const built_in[] = {[REEL_FONT_SANS] = "sans",
                                           [REEL_FONT_BOLD] = "bold",
                                           [REEL_FONT_MONO] = "mono",
                                           [REEL_FONT_PIXEL] = "pixel"};
    const char *name = gui_text(pen->gui, pen->window, PROPERTY_FONT);
    for (int i = 0; i < REEL_COUNT(built_in); i++) {
        if (!*name || gui_same_name(name, built_in[i])) {
            style->font = (reel_font)i;
            return;
        }
    }
    style->font_file = gui_find_file(pen->gui, pen->window, REEL_GUI_FILE_KIND_FONT, name);
}

reel_text_def gui_text_style(const gui_pen *pen) {
    const reel_gui_state *gui = pen->gui;
    int window = pen->window;
    float shadow = gui_number(gui, window, PROPERTY_SHADOW);
    int across = (int)reel_clamp(gui_number(gui, window, PROPERTY_TEXT_ALIGN), 0, 2);
    int down = (int)reel_clamp(gui_number(gui, window, PROPERTY_TEXT_VALIGN), 0, 2);
    reel_text_def style = {.size = gui_font_size(gui, window),
                           .color = gui_ink(pen),
                           .align = (reel_align)(REEL_ALIGN_LEFT + across),
                           .valign = (reel_valign)(REEL_VALIGN_TOP + down),
                           .shadow = {shadow, shadow},
                           .controls = true};
    choose_font(pen, &style);
    return style;
}

// Fonts differ from the one that a script was written for, so one line is never cut in height.
static gui_box room_for_text(gui_box box, const reel_text_def *style) {
    float line = style->size * LINE_HEIGHT;
    if (box.height >= line + GUI_TEXT_MARGIN)
        return box;
    return (gui_box){box.x, box.y - line, box.width, box.height + 2 * line};
}

void gui_draw_text(const gui_pen *pen, const char *text, gui_box box, reel_text_def style) {
    reel_gui_state *gui = pen->gui;
    if ((!*text && style.caret_color.a == 0) || style.size <= 0 || style.color.a <= 0)
        return;
    float across = (float)(style.align - REEL_ALIGN_LEFT) / 2;
    float down = (float)(style.valign - REEL_VALIGN_TOP) / 2;
    reel_vec2 position = {box.x + GUI_TEXT_MARGIN + across * (box.width - 2 * GUI_TEXT_MARGIN),
                          box.y + GUI_TEXT_MARGIN + down * (box.height - 2 * GUI_TEXT_MARGIN)};
    position.x += gui_number(gui, pen->window, PROPERTY_TEXT_ALIGN_X);
    position.y += gui_number(gui, pen->window, PROPERTY_TEXT_ALIGN_Y);
    bool is_clipped = gui_is_declared(gui, pen->window, PROPERTY_RECT) &&
                      !gui_flag(gui, pen->window, PROPERTY_NO_CLIP);
    if (is_clipped)
        push_clip(pen, room_for_text(box, &style));
    if (style.font_file)
        gui->host.draw_text(gui->host.context, text, position, &style);
    else
        reel_drawing_text(pen->drawing, text, position, &style);
    if (is_clipped)
        reel_drawing_pop(pen->drawing);
}

// A window with room for one line only does not wrap.
static void draw_label(const gui_pen *pen) {
    const char *text = gui_text(pen->gui, pen->window, PROPERTY_TEXT);
    if (!*text)
        return;
    gui_box box = gui_inner_box(pen->gui, pen->window);
    reel_text_def style = gui_text_style(pen);
    if (!gui_flag(pen->gui, pen->window, PROPERTY_NO_WRAP) && box.height >= 2 * style.size)
        style.wrap = reel_max(box.width - 2 * GUI_TEXT_MARGIN, 0);
    gui_draw_text(pen, text, box, style);
}

// A window that shows the hover in no way of its own gets a ring while keys move the focus.
static void draw_focus_ring(const gui_pen *pen) {
    const reel_gui_state *gui = pen->gui;
    if (gui->input.focus != pen->window || !gui->input.is_by_keys ||
        gui_handles(gui, pen->window, GUI_ON_MOUSE_ENTER) ||
        gui_handles(gui, pen->window, GUI_ON_GAIN_FOCUS) ||
        gui_is_declared(gui, pen->window, PROPERTY_HOVER_COLOR))
        return;
    draw_outline(pen, gui_ink(pen), FOCUS_RING_WIDTH);
}

static reel_blend read_blend(const gui_pen *pen) {
    const char *name = gui_text(pen->gui, pen->window, PROPERTY_BLEND);
    if (gui_same_name(name, "add"))
        return REEL_BLEND_ADD;
    return gui_same_name(name, "multiply") ? REEL_BLEND_MULTIPLY : REEL_BLEND_INHERIT;
}

// What a window applies to itself and all inside it. Most need nothing.
static bool describe_scope(const gui_pen *pen, reel_scope_def *scope) {
    const reel_gui_state *gui = pen->gui;
    const gui_window *window = &gui->windows.items[pen->window];
    float degrees = gui_number(gui, pen->window, PROPERTY_ROTATE);
    *scope =
        (reel_scope_def){.opacity = reel_min(gui_number(gui, pen->window, PROPERTY_OPACITY), 1),
                         .blend = read_blend(pen)};
    if (degrees != 0) {
        // It turns about its middle, and anticlockwise.
        scope->rotation = -degrees * (float)(REEL_PI / 180);
        float sine = (float)reel_sin(scope->rotation), cosine = (float)reel_cos(scope->rotation);
        float x = window->box.x + window->box.width / 2, y = window->box.y + window->box.height / 2;
        scope->position = (reel_vec2){x - (x * cosine - y * sine), y - (x * sine + y * cosine)};
    }
    if (gui->layout.follows_window && window->anchor >= REEL_ANCHOR_TOP_LEFT) {
        reel_vec2 side = gui_anchor_side(window->anchor);
        reel_vec4 area = gui->layout.area;
        scope->anchor = window->anchor;
        scope->position.x -= (area.x + side.x * area.z) / gui_fit(gui).scale;
        scope->position.y -= (area.y + side.y * area.w) / gui_fit(gui).scale;
    }
    return degrees != 0 || scope->anchor || scope->blend || scope->opacity < 1;
}

static void draw_window(gui_pen pen) {
    const reel_gui_state *gui = pen.gui;
    const gui_window *window = &gui->windows.items[pen.window];
    if (!window->is_shown || gui_number(gui, pen.window, PROPERTY_OPACITY) <= 0)
        return;
    reel_scope_def scope;
    bool has_scope = describe_scope(&pen, &scope);
    if (has_scope)
        reel_drawing_push(pen.drawing, &scope);
    draw_surface(&pen);
    draw_outline(&pen, gui_color(&pen, PROPERTY_BORDER_COLOR),
                 gui_number(gui, pen.window, PROPERTY_BORDER_SIZE));
    if (window->kind == GUI_WINDOW)
        draw_label(&pen);
    else
        gui_draw_control(&pen);
    draw_focus_ring(&pen);
    bool clips = window->end > pen.window + 1 && gui_clips_children(gui, pen.window);
    if (clips)
        push_clip(&pen, gui_inner_box(gui, pen.window));
    for (int child = pen.window + 1; child < window->end; child = gui->windows.items[child].end)
        draw_window((gui_pen){pen.gui, pen.drawing, child});
    for (int open = clips + has_scope; open > 0; open--)
        reel_drawing_pop(pen.drawing);
}

static void draw_pointer(const reel_gui_state *gui, reel_drawing *drawing) {
    static const reel_vec2 arrow[] = {{0, 0},         {0.68f, 0.66f}, {0.38f, 0.68f}, {0.53f, 1},
                                      {0.39f, 1.06f}, {0.24f, 0.74f}, {0, 0.95f}};
    reel_drawing_push(drawing, &(reel_scope_def){.position = gui->input.pointer,
                                                 .scale = gui->size.y * POINTER_HEIGHT});
    reel_drawing_polygon(drawing, arrow, REEL_COUNT(arrow), NULL);
    reel_drawing_polygon(drawing, arrow, REEL_COUNT(arrow),
                         &(reel_figure_def){.color = {0, 0, 0, 1}, .thickness = 0.06f});
    reel_drawing_pop(drawing);
}

void reel_gui_state_draw(reel_gui_state *gui, reel_drawing *drawing) {
    gui_settle(gui);
    reel_drawing_fit fit = gui_fit(gui);
    reel_drawing_push(drawing, &(reel_scope_def){.position = fit.offset,
                                                 .scale = fit.scale,
                                                 .anchor = REEL_ANCHOR_SCREEN});
    draw_window((gui_pen){gui, drawing, 0});
    if (gui->layout.shows_pointer && gui->input.has_pointer &&
        !gui_flag(gui, 0, PROPERTY_NO_CURSOR))
        draw_pointer(gui, drawing);
    reel_drawing_pop(drawing);
}
