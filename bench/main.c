// reel-bench [NAME...]: runs the named scenes, or all, and prints one JSON line per measurement.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// A scene returns false, after saying why on stderr, if it could not run.
#define SCENE(name) bool bench_##name(void);
#include "scene_list.h"
#undef SCENE

typedef struct scene {
    const char *name;
    bool (*run)(void);
} scene;

#define SCENE(name) {#name, bench_##name},
static const scene scenes[] = {
#include "scene_list.h"
    {NULL, NULL}};

static const scene *find_scene(const char *name) {
    for (const scene *each = scenes; each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

static void print_usage(FILE *stream) {
    fprintf(stream, "usage: reel-bench [NAME...]\nscenes:");
    for (const scene *each = scenes; each->name; each++)
        fprintf(stream, " %s", each->name);
    fprintf(stream, "\n");
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            print_usage(stdout);
            return 0;
        }
        if (!find_scene(argv[i])) {
            fprintf(stderr, "reel-bench: no scene is called '%s'\n", argv[i]);
            print_usage(stderr);
            return 2;
        }
    }
    bool passed = true;
    for (const scene *each = scenes; argc == 1 && each->name; each++)
        passed &= each->run();
    for (int i = 1; i < argc; i++)
        passed &= find_scene(argv[i])->run();
    return passed ? 0 : 1;
}
