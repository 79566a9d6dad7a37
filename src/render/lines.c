// Debug lines, which only the players' own views show.
#include <stddef.h>

#include "view_job.h"

void lines_init(render_stage *stage) {
    static const size_t offsets[] = {offsetof(reel_picture_line, from),
                                     offsetof(reel_picture_line, to),
                                     offsetof(reel_picture_line, color)};
    stage->line_vertices = gl_create(stage->device, GL_KIND_VERTEX_ARRAY);
    stage->line_buffer = gl_create(stage->device, GL_KIND_BUFFER);
    glBindVertexArray(stage->line_vertices);
    glBindBuffer(GL_ARRAY_BUFFER, stage->line_buffer);
    for (int i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
        glVertexAttribPointer(i, i < 2 ? 3 : 4, GL_FLOAT, GL_FALSE, sizeof(reel_picture_line),
                              (const void *)offsets[i]);
    }
}

// What is hidden shows faintly.
bool lines_draw(view_job *job, reel_error *error) {
    const float hidden_alpha = 0.15f;
    render_stage *stage = job->stage;
    const reel_picture *picture = job->frame->current;
    if (picture->line_count == 0 || job->player < 0)
        return true;
    const program *shader =
        program_use(&stage->runner.programs, stage->device, PROGRAM_LINES, 0, error);
    if (!shader)
        return false;
    glUniformMatrix4fv(shader->to_clip, 1, GL_FALSE, job->view.to_clip.m);
    glBindVertexArray(stage->line_vertices);
    glBindBuffer(GL_ARRAY_BUFFER, stage->line_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(picture->line_count * sizeof *picture->lines),
                 picture->lines, GL_STREAM_DRAW);
    reel_vec3 origin = job->view.origin;
    for (int hidden = 1; hidden >= 0; hidden--) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        glUniform4f(shader->material, origin.x, origin.y, origin.z, hidden ? hidden_alpha : 1);
        gl_draw(stage->device, &(gl_call){GL_ROLE_FLAT, "debug lines", GL_TRIANGLE_STRIP, 4,
                                          .instances = picture->line_count});
        job->stats->scene.draw_calls++;
        job->stats->scene.triangles += 2 * (int64_t)picture->line_count;
    }
    return true;
}
