#include "testing.h"

#include <reel/render.h>

#include "render/gl.h"

static const char green_triangle[] =
    "#ifdef VERTEX\n"
    "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 0) * 4.0 - "
    "vec4(1, 1, 0, -1); }\n"
    "#else\n"
    "out vec4 color;\n"
    "void main() { color = vec4(0, GREEN, 0, 1); }\n"
    "#endif\n";

static void draw_and_free(reel_gl_api api) {
    reel_error error;
    gl_device device;
    reel_offscreen *offscreen = reel_offscreen_create(api, &error);
    assert_non_null(offscreen);
    assert_true(gl_device_init(&device, &error));
    assert_int_equal(device.es, api == REEL_GL_API_ES);

    gl_target target = {0};
    assert_true(gl_target_prepare(&device, &target, (gl_target_def){1, 1, GL_RGBA8}, &error));
    gl_program_def def = {"green", "#define GREEN 0.2", {green_triangle}};
    GLuint program = gl_program_create(&device, &def, &error);
    GLuint vertices = gl_create(&device, GL_KIND_VERTEX_ARRAY);
    glUseProgram(program);
    glBindVertexArray(vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    uint8_t pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_int_equal(pixel[1], 255 / 5);

    def.defines = NULL;
    assert_int_equal(gl_program_create(&device, &def, &error), 0);
    assert_contains(error.message, "green: the fragment shader does not compile");
    assert_contains(error.message, "0:5");

    glEnable(GL_RGBA8);
    assert_false(gl_check("testing", &error));
    assert_contains(error.message, "(invalid enum) while testing");
    assert_true(gl_check("testing", &error));

    gl_destroy(&device, GL_KIND_PROGRAM, &program);
    gl_destroy(&device, GL_KIND_VERTEX_ARRAY, &vertices);
    gl_target_free(&device, &target);
    assert_int_equal(device.live_objects, 0);
    reel_offscreen_destroy(offscreen);
    assert_false(gl_device_init(&device, &error));
    assert_contains(error.message, "no OpenGL context");
}

static void helpers_work_on_desktop_gl(void **state) {
    (void)state;
    draw_and_free(REEL_GL_API_DESKTOP);
}

static void helpers_work_on_es(void **state) {
    (void)state;
    draw_and_free(REEL_GL_API_ES);
}

static void a_device_is_judged_by_its_name(void **state) {
    (void)state;
    gl_device device = {0};
    gl_device_judge(&device, "llvmpipe (LLVM 15.0.6, 256 bits)");
    assert_true(device.software);
    gl_device_judge(&device, "Mesa Intel(R) UHD Graphics 620 (KBL GT2)");
    assert_true(device.modest && !device.software);
    gl_device_judge(&device, "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)");
    assert_false(device.modest || device.software);
    gl_device_judge(&device, "AMD Radeon RX 6700 XT");
    assert_false(device.modest || device.software);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(helpers_work_on_desktop_gl),
                                       cmocka_unit_test(helpers_work_on_es),
                                       cmocka_unit_test(a_device_is_judged_by_its_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
