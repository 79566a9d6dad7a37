// Lists. Their rows are the variables NAME_item_0, NAME_item_1 and so on, up to the first that is
// empty, and NAME_sel_0 is the row that is selected, or -1.
#include "gui/controls.h"

#include <stdio.h>

#define ROW_HEIGHT_IN_FONTS 1.5f
#define DOUBLE_CLICK_TIME 400

enum {
    NAME_SIZE = 256,
    ROWS_A_NOTCH = 3,
};

static const char *row_name(char name[NAME_SIZE], const char *list, int row) {
    snprintf(name, NAME_SIZE, "%.200s_item_%d", list, row);
    return name;
}

static const char *selection_name(char name[NAME_SIZE], const reel_gui_state *gui, int window) {
    snprintf(name, NAME_SIZE, "%.200s_sel_0", gui_text(gui, window, PROPERTY_LIST_NAME));
    return name;
}

static const char *find_row(const reel_gui_state *gui, const char *list, int row) {
    char name[NAME_SIZE];
    int variable = gui_find_variable(gui, GUI_NONE, row_name(name, list, row));
    return variable == GUI_NONE ? NULL : gui->variables.items[variable].text;
}

const char *gui_list_row(const reel_gui_state *gui, int window, int row) {
    return find_row(gui, gui_text(gui, window, PROPERTY_LIST_NAME), row);
}

void reel_gui_state_set_list(reel_gui_state *gui, const char *name, const char *const *rows,
                             int count) {
    char variable[NAME_SIZE];
    for (int row = 0; row < count || find_row(gui, name, row); row++) {
        const char *text = row >= count ? "" : rows[row] && *rows[row] ? rows[row] : " ";
        gui_write_text(
            gui, gui_whole(gui_open_variable(gui, GUI_NONE, row_name(variable, name, row), 0)),
            text);
    }
}

static int clamp_row(double row, int highest) {
    return (int)fmax(fmin(row, highest), 0);
}

gui_rows gui_list_rows(const reel_gui_state *gui, int window) {
    gui_rows rows = {.selected = GUI_NONE, .height = gui_number(gui, window, PROPERTY_ITEM_HEIGHT)};
    while (gui_list_row(gui, window, rows.count))
        rows.count++;
    if (rows.height <= 0)
        rows.height = gui_font_size(gui, window) * ROW_HEIGHT_IN_FONTS;
    rows.height = reel_max(rows.height, 1);
    rows.shown = (int)reel_max(gui_inner_box(gui, window).height / rows.height, 1);
    rows.top = clamp_row(gui->windows.items[window].position, rows.count - rows.shown);
    char name[NAME_SIZE];
    int selection = gui_find_variable(gui, GUI_NONE, selection_name(name, gui, window));
    double selected = selection == GUI_NONE ? -1 : gui->variables.items[selection].numbers[0];
    if (selected >= 0 && selected < rows.count)
        rows.selected = (int)selected;
    return rows;
}

void gui_list_prepare(reel_gui_state *gui, int window) {
    char name[NAME_SIZE];
    int selection = gui_open_variable(gui, GUI_NONE, selection_name(name, gui, window), 0);
    if (selection != GUI_NONE && !gui->variables.items[selection].text)
        gui_write_numbers(gui, gui_whole(selection), &(double){-1}, 1);
}

static void select_row(reel_gui_state *gui, int window, gui_rows rows, int row) {
    int top = row < rows.top ? row : rows.top;
    gui->windows.items[window].position = row >= top + rows.shown ? row - rows.shown + 1 : top;
    char name[NAME_SIZE];
    int selection = gui_open_variable(gui, GUI_NONE, selection_name(name, gui, window), 0);
    gui_write_numbers(gui, gui_whole(selection), &(double){row}, 1);
    if (row != rows.selected)
        gui_fire(gui, window, GUI_ON_SELECTION);
    gui_fire(gui, window, GUI_ON_ACTION);
}

bool gui_list_key(reel_gui_state *gui, int window, reel_gui_key key) {
    gui_rows rows = gui_list_rows(gui, window);
    int row = GUI_NONE;
    if (key == REEL_GUI_KEY_SCROLL_UP || key == REEL_GUI_KEY_SCROLL_DOWN) {
        int top = rows.top + (key == REEL_GUI_KEY_SCROLL_UP ? -ROWS_A_NOTCH : ROWS_A_NOTCH);
        gui->windows.items[window].position = clamp_row(top, rows.count - rows.shown);
        return true;
    }
    if (key == REEL_GUI_KEY_UP || key == REEL_GUI_KEY_DOWN)
        row = rows.selected + (key == REEL_GUI_KEY_UP ? -1 : 1);
    else if (key == REEL_GUI_KEY_HOME || key == REEL_GUI_KEY_END)
        row = key == REEL_GUI_KEY_HOME ? 0 : rows.count - 1;
    if (row < 0 || row >= rows.count)
        return key == REEL_GUI_KEY_CONFIRM;
    select_row(gui, window, rows, row);
    return true;
}

void gui_list_point(reel_gui_state *gui, int window, bool is_press) {
    gui_input *input = &gui->input;
    gui_rows rows = gui_list_rows(gui, window);
    gui_box box = gui_inner_box(gui, window);
    float down = input->pointer.y - box.y;
    if (is_press)
        input->is_on_scrollbar =
            rows.count > rows.shown && input->pointer.x >= box.x + box.width - GUI_SCROLLBAR_WIDTH;
    if (input->is_on_scrollbar) {
        double middle = down / reel_max(box.height, 1) * (double)rows.count;
        gui->windows.items[window].position =
            clamp_row(round(middle - rows.shown / 2.0), rows.count - rows.shown);
        return;
    }
    int row = rows.top + clamp_row(down / rows.height, rows.count);
    if (!is_press || row >= rows.count)
        return;
    bool is_double = row == rows.selected && gui->time - input->click_time < DOUBLE_CLICK_TIME;
    input->click_time = is_double ? -DOUBLE_CLICK_TIME : gui->time;
    if (is_double)
        gui_fire(gui, window, GUI_ON_ENTER);
    else
        select_row(gui, window, rows, row);
}
