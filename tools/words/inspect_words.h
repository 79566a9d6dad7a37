// The facts of translations and sheets.
#ifndef REEL_INSPECT_WORDS_H
#define REEL_INSPECT_WORDS_H

#include "../inspect.h"

bool inspect_catalog(const tool_options *options, cJSON *facts, reel_error *error);
bool inspect_workbook(const tool_options *options, cJSON *facts, reel_error *error);

#endif
