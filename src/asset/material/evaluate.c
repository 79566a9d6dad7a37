// Works out a stage's numbers for one moment.
#include "material.h"

// Small enough that products of two stay finite as floats.
#define LARGEST 1e9

static double evaluate(const reel_staged_material *material, const expression *number,
                       const double *variables) {
    double value = expression_value(&material->code, number, variables);
    return value > LARGEST ? LARGEST : value < -LARGEST ? -LARGEST : value;
}

static reel_vec4 linear_color(const double *channels, double strength) {
    reel_color given = {(float)channels[0], (float)channels[1], (float)channels[2],
                        (float)channels[3]};
    reel_vec4 color = reel_color_to_linear(given);
    float scale = reel_max((float)strength, 0);
    return (reel_vec4){reel_max(color.x, 0) * scale, reel_max(color.y, 0) * scale,
                       reel_max(color.z, 0) * scale, color.w};
}

// Turns the image anticlockwise about its middle, tiles it, slides it, and picks a frame of it.
static void place_maps(const material_stage *stage, const double *numbers, double time,
                       float *transform) {
    double angle = numbers[STAGE_ROTATE] + numbers[STAGE_SPIN] * time;
    double cosine = angle == 0 ? 1 : reel_cos(angle), sine = angle == 0 ? 0 : reel_sin(angle);
    const double turn[2][2] = {{cosine, -sine}, {sine, cosine}};
    const double frames[2] = {fmax(floor(numbers[STAGE_FRAMES]), 1),
                              fmax(floor(numbers[STAGE_FRAMES + 1]), 1)};
    double all = frames[0] * frames[1], frame = floor(numbers[STAGE_FRAME]);
    frame -= all * floor(frame / all);
    const double cell[2] = {fmod(frame, frames[0]), floor(frame / frames[0])};
    for (int axis = 0; axis < 2; axis++) {
        double scale = numbers[STAGE_SCALE + axis];
        double slide = numbers[STAGE_OFFSET + axis] + numbers[STAGE_SCROLL + axis] * time;
        // Floats would make a map that has scrolled for hours tremble.
        if (stage->def.wrap != REEL_WRAP_CLAMP && !stage->shader_name)
            slide = fmod(slide, 2);
        double start = scale * (1 - turn[axis][0] - turn[axis][1]) / 2 - slide;
        transform[axis] = (float)(scale * turn[axis][0] / frames[axis]);
        transform[axis + 2] = (float)(scale * turn[axis][1] / frames[axis]);
        transform[axis + 4] = (float)((start + cell[axis]) / frames[axis]);
    }
}

static reel_vec4 evaluate_uniform(const reel_staged_material *material,
                                  const stage_uniform *uniform, const double *variables) {
    double parts[4];
    for (int i = 0; i < 4; i++)
        parts[i] = evaluate(material, &uniform->values[i], variables);
    if (uniform->is_color)
        return linear_color(parts, 1);
    return (reel_vec4){(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]};
}

bool material_stage_evaluate(const reel_staged_material *material, int index, double time,
                             const float *parameters, stage_values *values) {
    const material_stage *stage = &material->stages[index];
    double variables[REEL_MAX_MATERIAL_PARAMETERS + 1] = {time}, numbers[STAGE_NUMBER_COUNT];
    for (int i = 0; i < material->parameter_count; i++)
        variables[i + 1] = parameters[i];
    for (int i = 0; i < STAGE_NUMBER_COUNT; i++)
        numbers[i] = evaluate(material, &stage->numbers[i], variables);
    if (!(numbers[STAGE_WHEN] > 0))
        return false;
    reel_vec4 glow = linear_color(numbers + STAGE_GLOW, numbers[STAGE_GLOW_STRENGTH]);
    *values =
        (stage_values){.color = linear_color(numbers + STAGE_COLOR, numbers[STAGE_BRIGHTNESS]),
                       .glow = {glow.x, glow.y, glow.z},
                       .metallic = reel_min((float)numbers[STAGE_METALLIC], 1),
                       .roughness = reel_min((float)numbers[STAGE_ROUGHNESS], 1),
                       .bumpiness = (float)numbers[STAGE_BUMPINESS],
                       .cutoff = (float)numbers[STAGE_CUTOFF],
                       .fresnel = reel_clamp((float)numbers[STAGE_FRESNEL], 0, 1)};
    values->color.w = reel_clamp(values->color.w * (float)numbers[STAGE_ALPHA], 0, 1);
    place_maps(stage, numbers, time, values->transform);
    for (int i = 0; i < stage->uniform_count; i++)
        values->uniforms[i] = evaluate_uniform(material, &stage->uniforms[i], variables);
    return true;
}
