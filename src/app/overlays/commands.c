// The developer's commands on their way into a tick.
#include <string.h>

#include "app/app_private.h"

void reel_app_command(reel_app *app, const reel_command *command) {
    const char *texts[] = {command->panel ? command->panel : "",
                           command->text ? command->text : ""};
    for (int i = 0; i < REEL_COUNT(texts); i++)
        reel_bytes_append(&app->commands.texts, texts[i], strlen(texts[i]) + 1);
}

void app_take_commands(reel_app *app, reel_tick_input *input) {
    app_commands *commands = &app->commands;
    // The game must load first.
    if (reel_ticks(app->world) < 0 || commands->texts.failed)
        return;
    reel_bytes spare = commands->taken;
    commands->taken = commands->texts;
    commands->texts = spare;
    commands->texts.size = commands->list.size = 0;
    for (size_t at = 0; at < commands->taken.size;) {
        reel_command command = {.panel = (const char *)commands->taken.data + at};
        command.text = command.panel + strlen(command.panel) + 1;
        at += strlen(command.panel) + strlen(command.text) + 2;
        reel_bytes_append(&commands->list, &command, sizeof command);
    }
    input->commands = (const reel_command *)commands->list.data;
    input->command_count = (int)(commands->list.size / sizeof(reel_command));
}

void app_free_commands(reel_app *app) {
    reel_bytes_free(&app->commands.texts);
    reel_bytes_free(&app->commands.taken);
    reel_bytes_free(&app->commands.list);
}
