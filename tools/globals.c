#include "globals.h"

#include <link.h>
#include <stdio.h>
#include <string.h>

#include <reel/file.h>

static const struct {
    // With a space before and after each. A name with an `f` added counts too.
    const char *names, *advice;
} varying_calls[] = {
    {" sin cos sincos tan asin acos atan atan2 exp log pow ",
     "differs between machines; use reel_sin and the others of reel/math.h"},
    {" rand random drand48 ", "is not rewound; use reel_random"},
    {" time clock clock_gettime gettimeofday ", "differs between runs; use reel_time"},
    {" malloc calloc realloc ", "gives memory that is not rewound; use reel_arena_alloc"},
};

static void check_call(const char *folder, const char *symbol) {
    char name[64], shortened[64];
    int length = (int)strcspn(symbol, "@");
    snprintf(name, sizeof name, " %.*s ", length, symbol);
    snprintf(shortened, sizeof shortened, " %.*s ", length - (symbol[length - 1] == 'f'), symbol);
    for (int i = 0; i < REEL_COUNT(varying_calls); i++)
        if (strstr(varying_calls[i].names, name) || strstr(varying_calls[i].names, shortened))
            fprintf(stderr, "warning: %s: `%.*s` %s\n", folder, length, symbol,
                    varying_calls[i].advice);
}

static void check_variable(const char *folder, const char *symbol, const char *section) {
    bool is_writable = strcmp(section, ".data") == 0 || strcmp(section, ".bss") == 0;
    bool is_toolchain_s = symbol[0] == '_' || strncmp(symbol, "completed.", 10) == 0;
    if (is_writable && !is_toolchain_s && strcmp(symbol, "game") != 0 &&
        strcmp(symbol, "cartridge") != 0)
        fprintf(stderr,
                "warning: %s: the global `%.*s` is not rewound; make it const, or move it into the "
                "game's state\n",
                folder, (int)strcspn(symbol, "."), symbol);
}

void warn_of_globals(const char *folder, const char *library) {
    reel_bytes file = {0};
    if (!reel_file_read(library, &file, NULL))
        return;
    const ElfW(Ehdr) *header = (const void *)file.data;
    const ElfW(Shdr) *sections = (const void *)(file.data + header->e_shoff);
    const char *section_names = (const char *)file.data + sections[header->e_shstrndx].sh_offset;
    for (int i = 0; i < header->e_shnum; i++) {
        if (sections[i].sh_type != SHT_SYMTAB)
            continue;
        const ElfW(Sym) *symbols = (const void *)(file.data + sections[i].sh_offset);
        const char *names = (const char *)file.data + sections[sections[i].sh_link].sh_offset;
        for (size_t j = 0; j < sections[i].sh_size / sizeof *symbols; j++) {
            const char *name = names + symbols[j].st_name;
            unsigned section = symbols[j].st_shndx;
            if (*name && section == SHN_UNDEF)
                check_call(folder, name);
            else if (symbols[j].st_size > 0 && section < header->e_shnum)
                check_variable(folder, name, section_names + sections[section].sh_name);
        }
    }
    reel_bytes_free(&file);
}
