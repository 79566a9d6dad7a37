#include "gl.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

#include "probe/probe.h"

enum {
    LOG_SIZE = 1536
};

static void write_source(reel_bytes *source, const gl_device *device, const gl_program_def *def,
                         GLenum stage) {
    static const char es_start[] = "#version 300 es\n"
                                   "precision highp float;\n"
                                   "precision highp int;\n"
                                   "precision highp sampler2D;\n"
                                   "precision highp sampler2DArray;\n"
                                   "precision highp sampler2DShadow;\n";
    reel_bytes_print(source, "%s#define %s\n%s\n", device->es ? es_start : "#version 330 core\n",
                     stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT",
                     def->defines ? def->defines : "");
    for (int i = 0; i < REEL_COUNT(def->pieces) && def->pieces[i]; i++)
        reel_bytes_print(source, "#line 1 %d\n%s\n", i, def->pieces[i]);
}

static bool attach_stage(const gl_device *device, const gl_program_def *def, GLuint program,
                         GLenum stage, reel_error *error) {
    reel_bytes source = {0};
    write_source(&source, device, def, stage);
    if (source.failed) {
        reel_bytes_free(&source);
        return reel_fail(error, "%s: out of memory", def->name);
    }
    GLuint shader = glCreateShader(stage);
    const char *text = (const char *)source.data;
    glShaderSource(shader, 1, &text, NULL);
    reel_bytes_free(&source);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        reel_fail(error, "%s: the %s shader does not compile: %s", def->name,
                  stage == GL_VERTEX_SHADER ? "vertex" : "fragment", log);
    }
    glDeleteShader(shader); // it lives on while it is attached
    return compiled;
}

static bool link_program(const gl_program_def *def, GLuint program, reel_error *error) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[LOG_SIZE] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return reel_fail(error, "%s: the shader does not link: %s", def->name, log);
}

GLuint gl_program_create(gl_device *device, const gl_program_def *def, reel_error *error) {
    GLuint program = gl_create(device, GL_KIND_PROGRAM);
    if (!attach_stage(device, def, program, GL_VERTEX_SHADER, error) ||
        !attach_stage(device, def, program, GL_FRAGMENT_SHADER, error) ||
        !link_program(def, program, error))
        gl_destroy(device, GL_KIND_PROGRAM, &program);
    probe_note_program(device->probe, program, def);
    return program;
}

// Drivers write a place as "0:12(5):", "0(12) :" or "ERROR: 0:12:". Returns what follows it, or
// NULL. The number of the piece is not reliable, but only the game's can be wrong.
static const char *read_place(const char *text, long *line, long *column) {
    text += strncmp(text, "ERROR: ", 7) == 0 ? 7 : 0;
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || !text[digits] || !strchr(":(", text[digits]) ||
        !isdigit((unsigned char)text[digits + 1]))
        return NULL;
    char *end;
    *line = strtol(text + digits + 1, &end, 10);
    *column = *end == '(' ? strtol(end + 1, &end, 10) : 1;
    return end + strspn(end, "): ");
}

bool gl_program_explain(const char *name, const char *log, reel_error *error) {
    const char *text = strstr(log, "does not compile: ");
    text = text ? strchr(text, ':') + 2 : "";
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        long line, column;
        const char *cause = read_place(text, &line, &column);
        if (!cause || strncmp(cause, "warning", 7) == 0 ||
            strncmp(cause, "preprocessor warning", 20) == 0)
            continue;
        cause += strncmp(cause, "error: ", 7) == 0 ? 7 : 0;
        reel_fail(error, "%s:%ld:%ld: %.*s", name, line, column > 0 ? column : 1,
                  (int)strcspn(cause, "\n"), cause);
        return true;
    }
    return false;
}
