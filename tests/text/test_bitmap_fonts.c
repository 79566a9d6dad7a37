// BMFont files, from their bytes to the pixels of their glyphs.
#include <stdio.h>
#include <string.h>

#include "testing.h"
#include "text/text.h"

#define HEAD                                                                                       \
    "info face=\"Two Pages\" size=-4 smooth=0\ncommon lineHeight=6 base=4\n"                       \
    "page id=0 file=\"red.png\"\npage id=1 file=\"green page.png\"\n"

static const char *const as_text =
    HEAD "char id=66 x=1 y=0 width=3 height=4 xoffset=1 yoffset=0 xadvance=5 page=1 chnl=15\n"
         "char id=65 x=0 y=0 width=2 height=4 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=4\n"
         "kerning first=65 second=66 amount=-1\n";

static const char *const as_xml =
    "\xef\xbb\xbf<?xml version='1.0'?>\r\n<font><info face='Two Pages' size='4' smooth='0'/>"
    "<common lineHeight='6' base='4'/><pages><page id='1' file='green page.png'/>"
    "<page id='0' file='red.png'/></pages><chars>"
    "<char id='65' x='0' y='0' width='2' height='4' xadvance='3' page='0' chnl='4'/>"
    "<char id='66' x='1' y='0' width='3' height='4' xoffset='1' xadvance='5' page='1'/>"
    "</chars><kernings><kerning first='65' second='66' amount='-1'/></kernings></font>";

static const char as_binary[] = "BMF\3"
                                "\1\20\0\0\0\4\0\x40\0\0\0\0\0\0\0\0\0\0\0T\0"
                                "\2\17\0\0\0\6\0\4\0\4\0\4\0\2\0\0\0\0\0\0"
                                "\3\27\0\0\0red.png\0green page.png\0"
                                "\4\50\0\0\0A\0\0\0\0\0\0\0\2\0\4\0\0\0\0\0\3\0\0\4"
                                "B\0\0\0\1\0\0\0\3\0\4\0\1\0\0\0\5\0\1\17"
                                "\5\12\0\0\0A\0\0\0B\0\0\0\xff\xff";

static void write_page(const char *folder, const char *name, int channel) {
    reel_image *page = reel_image_create(4, 4, NULL);
    for (int i = 0; i < 4 * 4; i++)
        page->pixels[4 * i + channel] = page->pixels[4 * i + 3] = 255;
    assert_true(reel_image_save(page, test_write(folder, name, ""), NULL));
    reel_image_destroy(page);
}

static int set_up(void **state) {
    *state = (void *)test_folder();
    write_page(*state, "red.png", 0);
    write_page(*state, "green page.png", 1);
    return 0;
}

static reel_typeface *load(void **state, const char *data, size_t size, reel_error *error) {
    assert_true(reel_file_write(test_write(*state, "a.fnt", ""), data, size, NULL));
    return reel_typeface_load(reel_source_folder(*state), "a.fnt", error);
}

static void the_three_forms_give_one_font(void **state) {
    reel_typeface *fonts[] = {load(state, as_text, strlen(as_text), NULL),
                              load(state, as_xml, strlen(as_xml), NULL),
                              load(state, as_binary, sizeof as_binary - 1, NULL)};
    reel_typesetter *typesetter = reel_typesetter_create(NULL);
    for (int i = 0; i < REEL_COUNT(fonts); i++) {
        assert_non_null(fonts[i]);
        assert_true(fonts[i]->hash == fonts[0]->hash);
        reel_vec2 size = reel_typesetter_measure(typesetter, &(reel_passage){"ABA", {0}, fonts[i]});
        assert_near(size.x, 3 - 1 + 5 + 3, 1e-5);
        assert_near(size.y, 6, 1e-5);
    }
    text_face *face = text_open(typesetter, fonts[0]);
    text_raster_style twice = {.size = 8 * 64};
    text_raster packed = text_rasterize(typesetter, face, 0, twice);
    assert_memory_equal(packed.pixels + 4 * (packed.width + 1), "\xff\xff\xff\xff", 4);
    text_raster colored = text_rasterize(typesetter, face, 1, twice);
    assert_memory_equal(colored.pixels + 4 * (colored.width + 1), "\0\xff\0\xff", 4);
    assert_int_equal(colored.left + 1, 2);
    assert_int_equal(colored.top + 1, -8);
    reel_typesetter_destroy(typesetter);
    for (int i = 0; i < REEL_COUNT(fonts); i++)
        reel_typeface_destroy(fonts[i]);
}

static void errors_name_the_line_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"hello", "a.fnt: not a TrueType, OpenType or BMFont font"},
        {HEAD, "a.fnt: it has no characters"},
        {HEAD "page id=2 file=gone.png", "a.fnt:5: page 2: "},
        {HEAD "char id=65 x=3 y=0 width=2 height=4 xadvance=3", "5: character 65 lies outside"},
        {HEAD "char id=65 x=0 y=0 width=2 height=4 xadvance=3 page=2", "is on page 2, which"},
        {HEAD "char id=65 x=0 y=0 width=two", "a.fnt:5: width must be a number, not 'two'"},
        {HEAD "char id=65 x=0 y=0", "a.fnt:5: width is missing"},
        {"<font>\n<info size='4'", "a.fnt:2: its XML is broken"},
    };
    reel_error error;
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        assert_null(load(state, cases[i][0], strlen(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
    assert_null(load(state, as_binary, sizeof as_binary - 2, &error));
    assert_contains(error.message, "it is cut off in the block at byte 118");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_forms_give_one_font),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
