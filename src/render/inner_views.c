// Draws what a view's mirrors and screens show, before the view itself.
#include "looks.h"
#include "view_job.h"

enum {
    MOST_CANDIDATES = 32,
    MOST_IN_A_MIRROR = 2
};

// The mirrors that lie in one plane.
typedef struct mirror_group {
    reel_vec4 plane;
    screen_box region;
} mirror_group;

typedef struct findings {
    mirror_group groups[MOST_CANDIDATES];
    int group_count;
    bool feeds[REEL_MAX_FEEDS + 1];
} findings;

static float area_of(screen_box box) {
    return reel_max(box.max.x - box.min.x, 0) * reel_max(box.max.y - box.min.y, 0);
}

static void note_mirror(findings *found, const view_job *job, const scene_part *part,
                        const scene_look *look) {
    reel_vec4 plane = look_mirror_plane(look, &job->view);
    screen_box cover = screen_box_overlap(camera_view_cover(&job->view, &part->box), job->region);
    if (!(area_of(cover) > 0) || !isfinite(plane.w))
        return;
    for (mirror_group *group = found->groups; group < found->groups + found->group_count; group++) {
        if (planes_coincide(group->plane, plane)) {
            screen_box *region = &group->region;
            region->min = (reel_vec2){reel_min(region->min.x, cover.min.x),
                                      reel_min(region->min.y, cover.min.y)};
            region->max = (reel_vec2){reel_max(region->max.x, cover.max.x),
                                      reel_max(region->max.y, cover.max.y)};
            return;
        }
    }
    if (found->group_count < MOST_CANDIDATES)
        found->groups[found->group_count++] = (mirror_group){plane, cover};
}

static void search(findings *found, const view_job *job) {
    render_scene *scene = &job->stage->scene;
    render_scene_move_origin(scene, job->view.origin);
    for (const scene_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
        const scene_batch *batch = &scene->batches[part->batch];
        if (!(batch->feed || batch->features & FEATURE_MIRROR) || !part_is_seen(part, &job->view))
            continue;
        found->feeds[batch->feed] = true;
        if (batch->features & FEATURE_MIRROR)
            note_mirror(found, job, part, &scene->looks[batch->look - 1]);
    }
}

static mirror_group take_largest(findings *found) {
    mirror_group *largest = found->groups;
    for (mirror_group *group = largest; group < found->groups + found->group_count; group++)
        largest = area_of(group->region) > area_of(largest->region) ? group : largest;
    mirror_group taken = *largest;
    *largest = found->groups[--found->group_count];
    return taken;
}

bool view_draw_inner_views(view_job *job, reel_error *error) {
    if (!job->stage->scene.has_inner_views)
        return true;
    findings found = {0};
    search(&found, job);
    for (int number = 1; number <= REEL_MAX_FEEDS; number++)
        if (found.feeds[number] && !feeds_draw(job, number, error))
            return false;
    int most = job->nesting >= job->preset.mirror_depth ? 0
               : job->nesting > 0                       ? MOST_IN_A_MIRROR
                                                        : job->preset.mirrors;
    view_mirrors *mirrors = &job->mirrors;
    for (; mirrors->count < most && found.group_count > 0; mirrors->count++) {
        mirror_group group = take_largest(&found);
        mirrors->planes[mirrors->count] = group.plane;
        mirrors->images[mirrors->count] =
            view_draw_reflection(job, group.plane, group.region, error);
        if (!mirrors->images[mirrors->count])
            return false;
    }
    return true;
}
