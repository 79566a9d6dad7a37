// A box of water, as `water_send` describes it, and what it does to light.
#define WATER SKIN // as in effects/effects.h
#define GRID MORPH
#if WATER

uniform vec4 u_water[8];
uniform sampler2D u_ripples;

#define WATER_CENTER u_water[0].xyz
#define WATER_DEPTH u_water[0].w
#define WATER_HEADING u_water[1].xy
#define WATER_HALF_SIZE u_water[1].zw
#define WATER_COLOR u_water[2].rgb
#define WATER_CLARITY u_water[2].w // log2 of what a metre does not scatter
#define WATER_TINT u_water[3].rgb  // log2 of what a metre does not absorb
#define WATER_CAUSTICS u_water[3].w
#define WATER_WAVES u_water[4].x
#define WATER_WAVE_LENGTH u_water[4].y
#define WATER_REFRACTION u_water[4].z
#define WATER_FOAM u_water[4].w
#define RIPPLE_CORNER u_water[5].xy
#define RIPPLE_SCALE u_water[5].zw
#define RIPPLE_CELL u_water[6].x // 0 while there are no ripples
#define RIPPLE_LEAD u_water[6].y
#define WATER_SIDE u_water[6].z
#define WATER_FLOW u_water[7].xy

vec3 to_water_axes(vec3 way) {
    return vec3(dot(way.xz, WATER_HEADING), way.y,
                way.z * WATER_HEADING.x - way.x * WATER_HEADING.y);
}

vec2 from_water_axes(vec2 way) {
    return WATER_HEADING * way.x + vec2(-WATER_HEADING.y, WATER_HEADING.x) * way.y;
}

bool is_across_surface(vec3 position) {
    return (position.y - WATER_CENTER.y) * WATER_SIDE < 0.0;
}

// The depths at which start + ray * depth enters the water and leaves it.
vec2 water_span(vec3 start, vec3 ray) {
    vec3 from = to_water_axes(start - WATER_CENTER), way = to_water_axes(ray);
    way += vec3(equal(way, vec3(0))) * 1e-9;
    vec3 low = (-vec3(WATER_HALF_SIZE.x, WATER_DEPTH, WATER_HALF_SIZE.y) - from) / way;
    vec3 high = (vec3(WATER_HALF_SIZE.x, 0, WATER_HALF_SIZE.y) - from) / way;
    vec3 enters = min(low, high), leaves = max(low, high);
    return vec2(max(max(enters.x, enters.y), max(enters.z, frame.forward.w)),
                min(min(leaves.x, leaves.y), leaves.z));
}

// What is seen through water is colour * passed + added.
struct murk {
    vec3 passed, added;
};

// The colour of water without end, some way down.
vec3 deep_color(float under) {
    vec3 light = ambient_light(1.0) + frame.sun_light.rgb * (0.7 * saturate(frame.to_sun.y));
    light *= exp2((WATER_TINT + WATER_CLARITY) * (0.3 * under));
    return expose(WATER_COLOR * light, vec3(0));
}

murk murk_along(vec3 start, vec3 ray, vec2 span, float depth) {
    float end = min(span.y, depth), path = max(end - span.x, 0.0) * length(ray);
    float clear = exp2(WATER_CLARITY * path);
    // Most of the scattered light comes from the near part of the path.
    float middle = min((span.x + end) * 0.5, span.x - 1.0 / WATER_CLARITY);
    float under = clamp(WATER_CENTER.y - start.y - ray.y * middle, 0.0, WATER_DEPTH);
    return murk(exp2(WATER_TINT * path) * clear, deep_color(under) * (1.0 - clear));
}

murk murk_to(vec3 position) {
    float depth = max(dot(position, frame.forward.xyz), 1e-6);
    vec3 start = (position - frame.forward.xyz * depth) * (1.0 - frame.eye.w);
    vec3 ray = (position - start) / depth;
    return murk_along(start, ray, water_span(start, ray), depth);
}

#if GRID
// The height of the surface at a place in the water's own axes, its slope and its curvature.
vec4 grid_at(vec2 place) {
    return textureLod(u_ripples, (place - RIPPLE_CORNER) * RIPPLE_SCALE, 0.0);
}

float surface_height(vec3 position) {
    return WATER_CENTER.y + grid_at(to_water_axes(position - WATER_CENTER).xz).x;
}

vec3 ripples_at(vec2 place) {
    return grid_at(place).yzw;
}
#else
float surface_height(vec3 position) {
    return WATER_CENTER.y;
}

float ripple_height(vec2 uv) {
    vec2 state = textureLod(u_ripples, uv, 0.0).rg;
    return (state.x + state.y * RIPPLE_LEAD) * 0.01;
}

// The slope of the ripples at a place in the water's own axes, and their curvature.
vec3 ripples_at(vec2 place) {
    if (RIPPLE_CELL == 0.0)
        return vec3(0);
    vec2 uv = (place - RIPPLE_CORNER) * RIPPLE_SCALE, cell = RIPPLE_SCALE * RIPPLE_CELL;
    vec4 around = vec4(ripple_height(uv + vec2(cell.x, 0)), ripple_height(uv + vec2(0, cell.y)),
                       ripple_height(uv - vec2(cell.x, 0)), ripple_height(uv - vec2(0, cell.y)));
    float bend = (dot(around, vec4(1)) - 4.0 * ripple_height(uv)) / square(RIPPLE_CELL);
    bool is_on_grid = uv == clamp(uv, 0.0, 1.0);
    return is_on_grid ? vec3((around.xy - around.zw) / (2.0 * RIPPLE_CELL), bend) : vec3(0);
}
#endif

// Where the pattern of the waves is read for a position. It drifts with the current.
vec2 wave_place(vec3 position) {
    return position.xz + frame.origin.xz - WATER_FLOW * frame.origin.w;
}

#endif
