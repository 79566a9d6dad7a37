// Colours constraints and packs them into bundles.
#include "physics/solver/solver.h"

enum {
    COLORS = 64,
    FORMS = 8,
};

// One round gives out up to COLORS colours; what does not fit waits for the next.
typedef struct coloring {
    // For each body, the colours that it has.
    uint64_t *taken;
    // For each constraint, its colour, or COLORS if it must wait.
    uint8_t *colors;
    int *waiting;
    int waiting_count;
    int counts[COLORS + 1][FORMS];
} coloring;

static void choose_colors(coloring *pass, const constraint *items) {
    uint64_t *taken = pass->taken;
    for (int i = 0; i < pass->waiting_count; i++) {
        const constraint *item = &items[pass->waiting[i]];
        if (item->dynamic != 3)
            continue;
        uint64_t open = ~(taken[item->bodies[0]] | taken[item->bodies[1]]);
        taken[item->bodies[0]] |= open & -open;
        taken[item->bodies[1]] |= open & -open;
        pass->colors[i] = open ? __builtin_ctzll(open) : COLORS;
        pass->counts[pass->colors[i]][item->form]++;
    }
    // What cannot give way has the last word, so that a pile does not press a body into the ground.
    for (int i = 0; i < pass->waiting_count; i++) {
        const constraint *item = &items[pass->waiting[i]];
        if (item->dynamic == 3)
            continue;
        uint64_t *own = &taken[item->bodies[item->dynamic - 1]];
        pass->colors[i] = *own ? COLORS - __builtin_clzll(*own) : 0;
        if (pass->colors[i] < COLORS)
            *own |= (uint64_t)1 << pass->colors[i];
        pass->counts[pass->colors[i]][item->form]++;
    }
}

static int pad_to_bundle(schedule *plan, int lane) {
    for (; lane % BUNDLE != 0; lane++)
        plan->lanes[lane] = (constraint){0};
    return lane;
}

// Turns the counts into the first lane of each colour and form. Joints of two forms never share a
// bundle.
static bool lay_out(coloring *pass, bool are_joints, schedule *plan) {
    int lane = plan->bundle_count * BUNDLE;
    int padding = COLORS * FORMS < pass->waiting_count ? COLORS * FORMS : pass->waiting_count;
    if (!REEL_RESERVE(NULL, plan->lanes, plan->lane_capacity,
                      lane + pass->waiting_count + padding * BUNDLE))
        return false;
    for (int color = 0; color < COLORS; color++) {
        int start = lane;
        for (int form = FORMS - 1; form >= 0; form--) {
            int count = pass->counts[color][form];
            pass->counts[color][form] = lane;
            lane = are_joints ? pad_to_bundle(plan, lane + count) : lane + count;
        }
        lane = pad_to_bundle(plan, lane);
        if (lane == start)
            break;
        if (!int_list_add(&plan->color_ends, lane / BUNDLE))
            return false;
    }
    plan->bundle_count = lane / BUNDLE;
    return true;
}

static bool describe_bundles(schedule *plan, bool are_joints) {
    if (!REEL_RESERVE(NULL, plan->bundles, plan->bundle_capacity, plan->bundle_count))
        return false;
    int offset = 0;
    int rub_offset = 0;
    for (int i = 0; i < plan->bundle_count; i++) {
        const constraint *lanes = &plan->lanes[i * BUNDLE];
        bundle made = {.offset = offset, .rub_offset = rub_offset, .form = lanes[0].form};
        for (int lane = 0; lane < BUNDLE; lane++) {
            made.count += lanes[lane].item != 0;
            made.features |= lanes[lane].features;
        }
        plan->bundles[i] = made;
        offset +=
            are_joints ? joint_numbers(made.form, made.features) : contact_numbers(made.form + 1);
        rub_offset += are_joints ? 0 : rub_numbers(made.form + 1);
    }
    plan->first_rub = offset;
    return phys_buffer_reserve(&plan->numbers,
                               sizeof(float) * BUNDLE * (size_t)(offset + rub_offset));
}

bool phys_schedule(solver *work, const constraint_list *list, bool are_joints, schedule *plan) {
    plan->bundle_count = plan->color_ends.count = 0;
    if (list->count == 0)
        return true;
    size_t bodies = (size_t)pool_end(&work->input.sim->bodies);
    if (!phys_buffer_reserve(&work->coloring,
                             sizeof(uint64_t) * bodies + (sizeof(int) + 1) * (size_t)list->count))
        return false;
    coloring pass = {.taken = work->coloring.bytes, .waiting_count = list->count};
    pass.waiting = (int *)(pass.taken + bodies);
    pass.colors = (uint8_t *)(pass.waiting + list->count);
    for (int i = 0; i < list->count; i++)
        pass.waiting[i] = i;
    while (pass.waiting_count > 0) {
        memset(pass.taken, 0, sizeof(uint64_t) * bodies);
        memset(pass.counts, 0, sizeof pass.counts);
        choose_colors(&pass, list->items);
        if (!lay_out(&pass, are_joints, plan))
            return false;
        int left = 0;
        for (int i = 0; i < pass.waiting_count; i++) {
            const constraint *item = &list->items[pass.waiting[i]];
            if (pass.colors[i] < COLORS)
                plan->lanes[pass.counts[pass.colors[i]][item->form]++] = *item;
            else
                pass.waiting[left++] = pass.waiting[i];
        }
        pass.waiting_count = left;
    }
    return describe_bundles(plan, are_joints);
}
