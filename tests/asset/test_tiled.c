// The reader of Tiled's files, and the choice of tiles by their corners.
#include "testing.h"

#include <stdio.h>
#include <string.h>

#include <zlib.h>
#include <zstd.h>

#include <reel/random.h>
#include <reel/tile_map.h>

#include "asset/base64.h"

#define MAP "<map orientation='orthogonal' width='3' height='2' tilewidth='8' tileheight='8'>\n"
#define SET                                                                                        \
    "<tileset firstgid='1' tilewidth='8' tileheight='8' spacing='2' margin='1'>"                   \
    "<image source='../a b.png' width='30' height='20' trans='ff00ff'/></tileset>\n"
#define JSON_MAP                                                                                   \
    "{'orientation':'orthogonal','width':3,'height':2,'tilewidth':8,'tileheight':8,"               \
    "'tilesets':[{'firstgid':1,'source':'set.tsx'}],'layers':[{'type':'tilelayer','name':'L',"

static const char *folder;
static reel_error error;
static const uint32_t cells[6] = {1, 0, 6, REEL_TILE_FLIP_X | 2, REEL_TILE_SWAP | 3, 4};

static void write_file(const char *name, const char *text) {
    char quoted[4096];
    snprintf(quoted, sizeof quoted, "%s", text);
    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    test_write(folder, name, quoted);
}

static reel_tile_map *load(const char *text) {
    write_file("maps/map.tmx", text);
    return reel_tile_map_load(reel_source_folder(folder), "maps/map.tmx", &error);
}

static void assert_cells(const char *format, const char *first, const char *second) {
    char text[2048];
    snprintf(text, sizeof text, format, first, second);
    reel_tile_map *map = load(text);
    if (!map)
        fail_msg("%s", error.message);
    assert_memory_equal(map->layers[0].cells, cells, sizeof cells);
    const reel_tile *tile = &map->sets[0].tiles[5];
    assert_true(tile->source.x == 21 && tile->source.y == 11 && tile->image.clear.b == 1);
    assert_string_equal(tile->image.path, "a b.png");
    reel_tile_map_destroy(map);
}

static reel_bytes packed_cells(const char *compression) {
    uint8_t packed[256];
    size_t size = sizeof cells;
    memcpy(packed, cells, size);
    if (strcmp(compression, "zstd") == 0) {
        size = ZSTD_compress(packed, sizeof packed, cells, sizeof cells, 1);
    } else if (*compression) {
        z_stream stream = {(Bytef *)cells, sizeof cells, 0, packed, sizeof packed};
        deflateInit2(&stream, 6, Z_DEFLATED, *compression == 'g' ? 31 : 15, 8, 0);
        deflate(&stream, Z_FINISH);
        size = stream.total_out;
        deflateEnd(&stream);
    }
    reel_bytes text = {0};
    base64_append(&text, &(reel_bytes){packed, size});
    return text;
}

static void every_encoding_gives_the_same_cells(void **state) {
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    const char *list = "1,0,6,\r\n2147483650,536870915,4";
    (void)state;
    write_file("maps/set.tsx", SET);
    assert_cells("\xef\xbb\xbf" MAP SET "<layer><data encoding='csv'>%s%s</data></layer></map>",
                 list, "");
    assert_cells(JSON_MAP "'data':[%s%s]}]}", list, "");
    assert_cells(MAP SET
                 "<layer><data><tile gid='1'/><tile/><tile gid='6'/>%s%s</data></layer></map>",
                 "<tile gid='2147483650'/><tile gid='536870915'/>", "<tile gid='4'/>");
    assert_cells(JSON_MAP "'chunks':[%s,%s]}]}",
                 "{'x':-1,'y':5,'width':2,'height':2,'data':[0,6,536870915,4]}",
                 "{'x':-2,'y':5,'width':1,'height':2,'data':[1,2147483650]}");
    for (int i = 0; i < REEL_COUNT(compressions); i++) {
        reel_bytes text = packed_cells(compressions[i]);
        assert_cells(
            MAP SET "<layer><data encoding='base64' compression='%s'>\n\t%s\n</data></layer></map>",
            compressions[i], (const char *)text.data);
        assert_cells(JSON_MAP "'encoding':'base64','compression':'%s','data':'%s'}]}",
                     compressions[i], (const char *)text.data);
        reel_bytes_free(&text);
    }
}

#define RICH                                                                                       \
    MAP "<tileset firstgid='11' source='set.tsx'/>"                                                \
        "<group offsetx='4' opacity='0.5' parallaxx='0.5'><objectgroup offsetx='1' opacity='0.5'>" \
        "<object template='../t/chest.tx' x='16' y='24'><properties>"                              \
        "<property name='gold' type='int' value='7'/><property name='note'>a\nb</property>"        \
        "<property name='lock' type='class'><properties><property name='key' value='red'/>"        \
        "</properties></property></properties></object>"                                           \
        "<object x='10' y='0' width='4' height='2' rotation='90'/>"                                \
        "<object x='1' y='1'><polyline points='0,0 2.5,-1e1'/></object></objectgroup></group>"     \
        "<layer><data encoding='csv'>0,11,0,0,0,16</data></layer></map>"

static void objects_take_after_their_templates_and_groups(void **state) {
    (void)state;
    write_file("maps/set.tsx", SET);
    write_file("t/chest.tx",
               "<template><tileset firstgid='1' source='../maps/set.tsx'/><object name='Chest' "
               "class='loot' gid='3' width='8' height='8'><properties><property name='gold' "
               "type='int' value='1'/><property name='size' type='float' value='0.5'/>"
               "</properties></object></template>");
    reel_tile_map *map = load(RICH);
    assert_non_null(map);
    const reel_tile_layer *layer = &map->layers[1];
    assert_true(layer->offset.x == 5 && layer->tint.a == 0.25f && layer->parallax.x == 0.5f);
    const reel_tile_object *chest = &layer->objects[0];
    assert_int_equal(chest->cell, 13);
    assert_string_equal(chest->label.name, "Chest");
    assert_string_equal(chest->label.kind, "loot");
    assert_near(reel_tile_label_find(&chest->label, "Gold")->number, 7, 0);
    assert_near(reel_tile_label_find(&chest->label, "size")->number, 0.5, 0);
    assert_string_equal(reel_tile_label_find(&chest->label, "note")->text, "a\nb");
    assert_string_equal(reel_tile_label_find(&chest->label, "lock.key")->text, "red");
    assert_near(layer->objects[1].position.x, 9, 1e-5);
    assert_near(layer->objects[1].position.y, 2, 1e-5);
    assert_near(layer->objects[2].points[1].y, -10, 0);
    reel_tile_map_destroy(map);
}

static void errors_name_the_place_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {MAP SET "<layer name='A'><data encoding='csv'>1,2</data></layer></map>",
         "maps/map.tmx:3:1: 'A': it has 2 cells, where 3 x 2 need 6"},
        {MAP SET "<layer><data encoding='csv'>1,2,3,4,5,7</data></layer></map>", "it has tile 7"},
        {MAP SET "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer></map>",
         "its cells are damaged"},
        {MAP SET "<layer>", "map.tmx:3:8: its XML is broken"},
        {MAP "<tileset firstgid='1' source='no.tsx'/></map>", "maps/no.tsx: no such file"},
        {"<map orientation='hexagonal'/>", "the map is hexagonal"},
        {MAP "<layer width='99999' height='99999'/></map>", "a layer may span"},
        {"{\n'a': }", "map.tmx:2: the JSON is not valid"},
        {"{'name':'package'}", "this is not a map"},
        {"", "neither the XML nor the JSON"}};
    (void)state;
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        assert_null(load(cases[i][0]));
        assert_contains(error.message, cases[i][1]);
    }
}

static void damage_is_read_or_refused(void **state) {
    reel_rng rng = {1};
    (void)state;
    for (int round = 0; round < 100 * test_seeds(10); round++) {
        char text[] = RICH;
        for (int i = 0; i < 2; i++)
            text[reel_rng_int(&rng, 0, sizeof text - 2)] = "0919-.e <'x"[reel_rng_int(&rng, 0, 10)];
        reel_tile_map *map = load(text);
        assert_true(map || strstr(error.message, "maps/map.tmx"));
        reel_tile_map_destroy(map);
    }
}

enum {
    SIDE = 40,
    GROUNDS = 5
};

// Grounds 1-2-3-4 make a chain, 5 hangs from 2, and 3 touches 5 too.
static reel_tile_set make_set(reel_tile *tiles) {
    static const char *const names[GROUNDS] = {"a", "b", "c", "d", "e"};
    static const uint8_t pairs[][2] = {{1, 2}, {2, 3}, {3, 4}, {2, 5}, {3, 5}};
    reel_tile_set set = {
        .tiles = tiles, .first_id = 1, .grounds = names, GROUNDS, .may_turn = true};
    for (int ground = 1; ground <= GROUNDS; ground++)
        tiles[set.tile_count++] = (reel_tile){.weight = 9, {ground, ground, ground, ground}};
    tiles[set.tile_count++] = (reel_tile){.weight = 1, {1, 1, 1, 1}};
    for (int i = 0; i < 4 * REEL_COUNT(pairs); i++) {
        reel_tile *tile = &tiles[set.tile_count++];
        *tile = (reel_tile){.weight = 1};
        for (int corner = 0; corner < 4; corner++)
            tile->corners[corner] = pairs[i / 4][(int[]){1, 3, 14, 9}[i % 4] >> corner & 1];
    }
    // So 2, 3 and 5 can meet in one tile.
    for (int number = 0; number < 81; number++) {
        reel_tile *tile = &tiles[set.tile_count++];
        *tile = (reel_tile){.weight = 1};
        for (int corner = 0, rest = number; corner < 4; corner++, rest /= 3)
            tile->corners[corner] = (uint8_t[]){2, 3, 5}[rest % 3];
    }
    return set;
}

// As Tiled does it: swap the axes, and then mirror.
static void corners_of(const reel_tile *tiles, uint32_t cell, uint8_t shown[4]) {
    const uint8_t *own = tiles[(cell & REEL_TILE_ID) - 1].corners;
    memcpy(shown, cell & REEL_TILE_SWAP ? (uint8_t[]){own[0], own[2], own[1], own[3]} : own, 4);
    if (cell & REEL_TILE_FLIP_X)
        memcpy(shown, (uint8_t[]){shown[1], shown[0], shown[3], shown[2]}, 4);
    if (cell & REEL_TILE_FLIP_Y)
        memcpy(shown, (uint8_t[]){shown[2], shown[3], shown[0], shown[1]}, 4);
}

static void any_ground_settles_into_tiles_that_exist(void **state) {
    reel_tile tiles[128];
    reel_tile_set set = make_set(tiles);
    reel_tiler *tiler = reel_tiler_create(&set, NULL);
    int reach = reel_tiler_reach(tiler), rare = 0;
    (void)state;
    for (int seed = 0; seed < test_seeds(300); seed++) {
        uint8_t whole[SIDE * SIDE], part[SIDE * SIDE], shown[4];
        for (int i = 0; i < SIDE * SIDE; i++) {
            int size = 1 + seed % 7, patch = i / SIDE / size * SIDE + i % SIDE / size;
            whole[i] = part[i] =
                (uint8_t)reel_rng_int(&(reel_rng){seed * 9999 + patch}, 1, GROUNDS);
        }
        assert_true(reel_tiler_settle(tiler, whole, SIDE, SIDE));
        assert_true(reel_tiler_settle(tiler, part, SIDE, SIDE / 2));
        assert_memory_equal(part, whole, (size_t)SIDE * (SIDE / 2 - reach));
        for (int i = 0; i < SIDE * (SIDE - 1); i++) {
            if (i % SIDE == SIDE - 1)
                continue;
            const uint8_t corners[4] = {whole[i], whole[i + 1], whole[i + SIDE],
                                        whole[i + SIDE + 1]};
            corners_of(tiles, reel_tiler_choose(tiler, corners, i), shown);
            assert_memory_equal(shown, corners, 4);
        }
    }
    for (int dice = 0; dice < 10000; dice++)
        rare += (reel_tiler_choose(tiler, (uint8_t[]){1, 1, 1, 1}, dice) & REEL_TILE_ID) == 6;
    assert_in_range(rare, 900, 1100);
    reel_tiler_destroy(tiler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(objects_take_after_their_templates_and_groups),
        cmocka_unit_test(errors_name_the_place_and_the_cause),
        cmocka_unit_test(damage_is_read_or_refused),
        cmocka_unit_test(any_ground_settles_into_tiles_that_exist),
    };
    folder = test_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
