// Where each window is, once the expressions have been worked out.
#include "gui/gui.h"

#define EVERYWHERE ((gui_box){-1e9f, -1e9f, 2e9f, 2e9f})

reel_drawing_fit gui_fit(const reel_gui_state *gui) {
    reel_vec4 area = gui->layout.area;
    if (!(area.z > 0 && area.w > 0))
        return (reel_drawing_fit){.scale = 1};
    float scale = reel_min(area.z / gui->size.x, area.w / gui->size.y);
    return (reel_drawing_fit){
        scale,
        {area.x + (area.z - gui->size.x * scale) / 2, area.y + (area.w - gui->size.y * scale) / 2}};
}

gui_box gui_screen_box(const reel_gui_state *gui) {
    reel_vec4 area = gui->layout.area;
    if (!(area.z > 0 && area.w > 0))
        return (gui_box){0, 0, gui->size.x, gui->size.y};
    reel_drawing_fit fit = gui_fit(gui);
    return (gui_box){(area.x - fit.offset.x) / fit.scale, (area.y - fit.offset.y) / fit.scale,
                     area.z / fit.scale, area.w / fit.scale};
}

reel_vec2 gui_anchor_side(reel_anchor anchor) {
    int cell = (int)anchor - REEL_ANCHOR_TOP_LEFT, row = cell / 3;
    return (reel_vec2){(float)(cell % 3) / 2, (float)row / 2};
}

bool gui_box_holds(gui_box box, reel_vec2 point) {
    return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
           point.y < box.y + box.height;
}

static gui_box overlap(gui_box first, gui_box second) {
    float left = reel_max(first.x, second.x), top = reel_max(first.y, second.y);
    float right = reel_min(first.x + first.width, second.x + second.width);
    float bottom = reel_min(first.y + first.height, second.y + second.height);
    return (gui_box){left, top, reel_max(right - left, 0), reel_max(bottom - top, 0)};
}

gui_box gui_inner_box(const reel_gui_state *gui, int window) {
    gui_box box = gui->windows.items[window].box;
    float border = reel_max(gui_number(gui, window, PROPERTY_BORDER_SIZE), 0);
    return (gui_box){box.x + border, box.y + border, reel_max(box.width - 2 * border, 0),
                     reel_max(box.height - 2 * border, 0)};
}

bool gui_clips_children(const reel_gui_state *gui, int window) {
    return gui_is_declared(gui, window, PROPERTY_RECT) &&
           !gui_flag(gui, window, PROPERTY_NO_CLIP) && !gui->windows.items[window].holds_anchor;
}

static void follow(reel_gui_state *gui, int index) {
    const gui_variable *variable = &gui->variables.items[index];
    char buffer[GUI_NUMBERS_SIZE];
    if (variable->link != GUI_NONE)
        gui_store_text(gui, gui_whole(index), gui_evaluate_text(gui, variable->link, buffer));
    for (int i = 0; i < variable->width; i++)
        if (variable->formulas[i] != GUI_NONE)
            gui->variables.items[index].numbers[i] = gui_evaluate(gui, variable->formulas[i]);
}

// REEL_ANCHOR_SCREEN stands for "fill".
static reel_anchor read_anchor(reel_gui_state *gui, int window) {
    static const char *const names[] = {
        "",       "fill",  "top_left",    "top",    "top_right",   "left",
        "center", "right", "bottom_left", "bottom", "bottom_right"};
    const char *name = gui_text(gui, window, PROPERTY_ANCHOR);
    for (int i = 0; i < REEL_COUNT(names); i++)
        if (gui_same_name(name, names[i]))
            return (reel_anchor)i;
    reel_suggestion nearest = {.wanted = name};
    for (int i = 1; i < REEL_COUNT(names); i++)
        reel_suggestion_offer(&nearest, names[i]);
    gui_window *self = &gui->windows.items[window];
    if (!self->has_warned)
        gui_warn(gui, self->place, "there is no anchor '%s'%s", name, nearest.hint);
    self->has_warned = true;
    return REEL_ANCHOR_NONE;
}

// What is inside an anchored window moves with it, so only the outermost anchor counts.
static void find_anchors(reel_gui_state *gui) {
    gui_window *windows = gui->windows.items;
    for (int i = 0; i < gui->windows.count; i++) {
        const gui_window *parent = i > 0 ? &windows[windows[i].parent] : NULL;
        windows[i].is_in_anchor =
            parent && (parent->is_in_anchor || parent->anchor >= REEL_ANCHOR_TOP_LEFT);
        windows[i].anchor = windows[i].is_in_anchor ? REEL_ANCHOR_NONE : read_anchor(gui, i);
        windows[i].holds_anchor = false;
        for (int above = windows[i].parent; windows[i].anchor && above != GUI_NONE;
             above = windows[above].parent)
            windows[above].holds_anchor = true;
    }
}

static void place_window(reel_gui_state *gui, int index, gui_box screen) {
    gui_window *window = &gui->windows.items[index];
    const gui_window *parent = index > 0 ? &gui->windows.items[window->parent] : NULL;
    window->is_shown = (!parent || parent->is_shown) && gui_flag(gui, index, PROPERTY_VISIBLE);
    window->is_reachable = (!parent || parent->is_reachable) && window->is_shown && !gui->is_deaf &&
                           !gui_flag(gui, index, PROPERTY_NO_EVENTS);
    if (!window->is_shown)
        return;
    gui_box outer = parent ? gui_inner_box(gui, window->parent) : (gui_box){0};
    reel_vec4 rect = gui_vector(gui, index, PROPERTY_RECT);
    window->box = (gui_box){outer.x + rect.x, outer.y + rect.y, rect.z, rect.w};
    if (gui_flag(gui, index, PROPERTY_INVERT_RECT)) {
        window->box.x -= rect.z;
        window->box.y -= rect.w;
    }
    if (window->anchor >= REEL_ANCHOR_TOP_LEFT) {
        reel_vec2 side = gui_anchor_side(window->anchor);
        window->box.x += screen.x + side.x * (screen.width - gui->size.x);
        window->box.y += screen.y + side.y * (screen.height - gui->size.y);
    }
    window->clip = parent ? parent->clip : EVERYWHERE;
    if (parent && gui_clips_children(gui, window->parent))
        window->clip =
            parent->clip.width == EVERYWHERE.width ? outer : overlap(outer, parent->clip);
}

// The last modal window on show keeps input from all that is outside it.
static void shut_out(reel_gui_state *gui) {
    gui_window *windows = gui->windows.items;
    int modal = gui->windows.count - 1;
    while (modal > 0 && !(windows[modal].is_reachable && gui_flag(gui, modal, PROPERTY_MODAL)))
        modal--;
    for (int i = 0; i < gui->windows.count; i++)
        windows[i].is_reachable &= i >= modal && i < windows[modal].end;
}

void gui_settle(reel_gui_state *gui) {
    if (gui->is_settled)
        return;
    for (int i = 0; i < gui->followers.count; i++)
        if (i == 0 || gui->followers.items[i] != gui->followers.items[i - 1])
            follow(gui, gui->followers.items[i]);
    find_anchors(gui);
    gui_box screen = gui_screen_box(gui);
    for (int i = 0; i < gui->windows.count; i++)
        place_window(gui, i, screen);
    shut_out(gui);
    gui->is_settled = true;
}
