// The table of properties, and how the rest of the module reads them.
#include "gui/gui.h"

// Keeps sums of nested places, and their pixels, finite.
#define LARGEST_NUMBER 1e6

const gui_property_info gui_properties[GUI_PROPERTY_COUNT] = {
    [PROPERTY_RECT] = {"rect", 4},
    [PROPERTY_VISIBLE] = {"visible", 1, {1}},
    [PROPERTY_OPACITY] = {"opacity", 1, {1}},
    [PROPERTY_ROTATE] = {"rotate", 1},
    [PROPERTY_INVERT_RECT] = {"invertrect", 1},
    [PROPERTY_ANCHOR] = {"anchor", 0},
    [PROPERTY_NO_CLIP] = {"noclip", 1},
    [PROPERTY_BACK_COLOR] = {"backcolor", 4},
    [PROPERTY_GRADIENT] = {"gradient", 4},
    [PROPERTY_RADIUS] = {"radius", 1},
    [PROPERTY_BORDER_COLOR] = {"bordercolor", 4},
    [PROPERTY_BORDER_SIZE] = {"bordersize", 1},
    [PROPERTY_BACKGROUND] = {"background", 0},
    [PROPERTY_MAT_COLOR] = {"matcolor", 4, {1, 1, 1, 1}},
    [PROPERTY_MAT_SCALE_X] = {"matscalex", 1, {1}},
    [PROPERTY_MAT_SCALE_Y] = {"matscaley", 1, {1}},
    [PROPERTY_SHADER] = {"shader", 0},
    [PROPERTY_BLEND] = {"blend", 0},
    [PROPERTY_TEXT] = {"text", 0},
    [PROPERTY_FONT] = {"font", 0},
    [PROPERTY_FORE_COLOR] = {"forecolor", 4, {1, 1, 1, 1}},
    [PROPERTY_HOVER_COLOR] = {"hovercolor", 4, {1, 1, 1, 1}},
    [PROPERTY_TEXT_SCALE] = {"textscale", 1, {0.35}},
    [PROPERTY_TEXT_ALIGN] = {"textalign", 1},
    [PROPERTY_TEXT_VALIGN] = {"textvalign", 1},
    [PROPERTY_TEXT_ALIGN_X] = {"textalignx", 1},
    [PROPERTY_TEXT_ALIGN_Y] = {"textaligny", 1},
    [PROPERTY_SHADOW] = {"shadow", 1},
    [PROPERTY_NO_WRAP] = {"nowrap", 1},
    [PROPERTY_NO_TIME] = {"notime", 1},
    [PROPERTY_NO_EVENTS] = {"noevents", 1},
    [PROPERTY_NO_CURSOR] = {"nocursor", 1},
    [PROPERTY_MENU_GUI] = {"menugui", 1},
    [PROPERTY_MODAL] = {"modal", 1},
    [PROPERTY_FORCE_ASPECT_WIDTH] = {"forceaspectwidth", 1},
    [PROPERTY_FORCE_ASPECT_HEIGHT] = {"forceaspectheight", 1},
    [PROPERTY_HOVER] = {"hover", 1},
    [PROPERTY_PRESSED] = {"pressed", 1},
    [PROPERTY_CVAR] = {"cvar", 0},
    [PROPERTY_GUI] = {"gui", 0},
    [PROPERTY_LIVE_UPDATE] = {"liveupdate", 1, {1}},
    [PROPERTY_UPDATE_GROUP] = {"updategroup", 0},
    [PROPERTY_MAX_CHARS] = {"maxchars", 1, {128}},
    [PROPERTY_NUMERIC] = {"numeric", 1},
    [PROPERTY_WRAP] = {"wrap", 1},
    [PROPERTY_READ_ONLY] = {"readonly", 1},
    [PROPERTY_PASSWORD] = {"password", 1},
    [PROPERTY_CHOICES] = {"choices", 0},
    [PROPERTY_VALUES] = {"values", 0},
    [PROPERTY_CHOICE_TYPE] = {"choicetype", 1},
    [PROPERTY_CURRENT_CHOICE] = {"currentchoice", 1},
    [PROPERTY_VALUE] = {"value", 1},
    [PROPERTY_LOW] = {"low", 1},
    [PROPERTY_HIGH] = {"high", 1, {100}},
    [PROPERTY_STEP] = {"step", 1, {1}},
    [PROPERTY_VERTICAL] = {"vertical", 1},
    [PROPERTY_THUMB_SHADER] = {"thumbshader", 0},
    [PROPERTY_LIST_NAME] = {"listname", 0},
    [PROPERTY_TAB_STOPS] = {"tabstops", 0},
    [PROPERTY_TAB_ALIGNS] = {"tabaligns", 0},
    [PROPERTY_ITEM_HEIGHT] = {"itemheight", 1},
    [PROPERTY_BIND] = {"bind", 0},
};

gui_property gui_find_property(const char *name) {
    static const struct {
        const char *name;
        gui_property property;
    } aliases[] = {{"textshadow", PROPERTY_SHADOW},
                   {"stepsize", PROPERTY_STEP},
                   {"cvargroup", PROPERTY_UPDATE_GROUP},
                   {"varbackground", PROPERTY_BACKGROUND}};
    for (int i = 0; i < REEL_COUNT(aliases); i++)
        if (gui_same_name(aliases[i].name, name))
            return aliases[i].property;
    int property = 0;
    while (property < GUI_PROPERTY_COUNT && !gui_same_name(gui_properties[property].name, name))
        property++;
    return (gui_property)property;
}

static const gui_variable *variable_of(const reel_gui_state *gui, int window,
                                       gui_property property) {
    int variable = gui->windows.items[window].properties[property];
    return variable == GUI_NONE ? NULL : &gui->variables.items[variable];
}

static const double *numbers_of(const reel_gui_state *gui, int window, gui_property property) {
    const gui_variable *variable = variable_of(gui, window, property);
    return variable ? variable->numbers : gui_properties[property].defaults;
}

static float tame(double number) {
    return (float)fmin(fmax(number, -LARGEST_NUMBER), LARGEST_NUMBER);
}

float gui_number(const reel_gui_state *gui, int window, gui_property property) {
    return tame(numbers_of(gui, window, property)[0]);
}

reel_vec4 gui_vector(const reel_gui_state *gui, int window, gui_property property) {
    const double *numbers = numbers_of(gui, window, property);
    return (reel_vec4){tame(numbers[0]), tame(numbers[1]), tame(numbers[2]), tame(numbers[3])};
}

bool gui_flag(const reel_gui_state *gui, int window, gui_property property) {
    return numbers_of(gui, window, property)[0] != 0;
}

const char *gui_text(const reel_gui_state *gui, int window, gui_property property) {
    const gui_variable *variable = variable_of(gui, window, property);
    const char *text = variable && variable->text ? variable->text : "";
    int translation =
        gui_after_prefix(text, "#str_") ? gui_find_variable(gui, GUI_NONE, text) : GUI_NONE;
    bool is_translated = translation != GUI_NONE && gui->variables.items[translation].text;
    return is_translated ? gui->variables.items[translation].text : text;
}

bool gui_is_declared(const reel_gui_state *gui, int window, gui_property property) {
    const gui_variable *variable = variable_of(gui, window, property);
    return variable && variable->is_declared;
}

void gui_put_number(reel_gui_state *gui, int window, gui_property property, double number) {
    gui_write_numbers(gui, gui_whole(gui_open_property(gui, window, property)), &number, 1);
}

void gui_put_text(reel_gui_state *gui, int window, gui_property property, const char *text) {
    gui_write_text(gui, gui_whole(gui_open_property(gui, window, property)), text);
}
