#include "files.h"

#include <stdio.h>
#include <string.h>

#include <reel/data.h>

#include "base/system.h"
#include "base/system_file.h"

#define EXPECT(truth) ((truth) || reel_fail_within(error, "files.c:%d: %s", __LINE__, #truth))

static bool holds(reel_source source, const char *path, const char *text, reel_error *error) {
    reel_bytes bytes = {0};
    bool is_same =
        reel_source_read(source, path, &bytes, error) && strcmp((char *)bytes.data, text) == 0;
    reel_bytes_free(&bytes);
    return is_same;
}

static void note_name(void *names, const char *name) {
    reel_bytes_print(names, "[%s]", name);
}

static bool check_text(reel_error *error) {
    reel_bytes text = {0};
    reel_data_print_number(&text, 0.1 + 0.2, false);
    bool is_good = EXPECT(strcmp((char *)text.data, "0.30000000000000004") == 0);
    // Linked statically, glibc knows no character sets.
#ifdef _WIN32
    text.size = 0;
    reel_bytes_print(&text, "\xcf\xf0\xe8");
    is_good = is_good && EXPECT(!system_convert_text(&text, "UTF-8")) &&
              EXPECT(system_convert_text(&text, "windows-1251")) &&
              EXPECT(strcmp((char *)text.data, "При") == 0);
#endif
    reel_bytes_free(&text);
    return is_good;
}

bool check_files(const char *folder, reel_error *error) {
    char path[REEL_PATH_SIZE], inner[REEL_PATH_SIZE], whole[REEL_PATH_SIZE];
    snprintf(inner, sizeof inner, "%s/süß", folder);
    snprintf(path, sizeof path, "%s/süß/存档.txt", folder);
    reel_source inside = reel_source_folder(inner);
    reel_error refusal;
    if (!EXPECT(reel_file_write(path, "one\r\n", 5, error)))
        return false;
    uint64_t stamp = reel_file_stamp(path);
    reel_bytes names = {0};
    system_folder_list(inner, note_name, &names);
    bool is_listed = names.data && strcmp((char *)names.data, "[存档.txt]") == 0;
    reel_bytes_free(&names);
    return EXPECT(is_listed) && EXPECT(holds(inside, "存档.TXT", "one\r\n", error)) &&
           EXPECT(reel_file_write(path, "two", 3, error)) &&
           EXPECT(stamp != 0 && reel_file_stamp(path) != stamp) &&
           EXPECT(reel_path_absolute(path, whole, error)) &&
           EXPECT(holds((reel_source){0}, whole, "two", error)) &&
           EXPECT(!holds(inside, whole, "two", &refusal) && strstr(refusal.message, "outside")) &&
           EXPECT(!holds(inside, "..\\süß\\存档.txt", "two", NULL)) &&
           EXPECT(!holds(inside, ".", "", &refusal) && strstr(refusal.message, "a folder")) &&
           EXPECT(!reel_file_write(inner, "", 0, NULL)) && EXPECT(reel_file_remove(path, error)) &&
           EXPECT(!holds(inside, "存档.txt", "", &refusal) && strstr(refusal.message, "no such")) &&
           EXPECT(reel_file_remove(path, error)) && check_text(error);
}
