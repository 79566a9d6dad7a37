// Traits, needs and opinions: one array for each name.
#include <string.h>

#include <reel/hash.h>
#include <reel/math.h>

#include "people.h"
#include "reel_fields.h"

#define LOG_OF_HALF (-0.6931471805599453)
// Fading stops here, before numbers get so small that they are slow.
#define FAINTEST_OPINION 1e-6f

// The slot that holds a name, or the empty one where it belongs.
static int slot_of(const people_register *people, const char *name) {
    int slot = (int)(reel_hash_text(0, name) % PEOPLE_NAME_SLOTS);
    while (people->name_slots[slot] &&
           strcmp(people->columns[people->name_slots[slot] - 1].name, name) != 0)
        slot = (slot + 1) % PEOPLE_NAME_SLOTS;
    return slot;
}

int people_find_column(const people_register *people, const char *name) {
    return people->name_slots[slot_of(people, name ? name : "")] - 1;
}

static bool find_trait(const people_register *people, const char *name, int *column,
                       reel_error *error) {
    *column = people_find_column(people, name);
    if (!name || !*name || (*column >= 0 && people->columns[*column].kind == PEOPLE_TRAIT))
        return true;
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; i < people->first_need; i++)
        reel_suggestion_offer(&nearest, people->columns[i].name);
    return reel_fail(error, "there is no trait '%s'%s", name, nearest.hint);
}

static bool add_column(people_register *people, people_column column, const char *name,
                       const char *trait, reel_error *error) {
    if (!name || !*name || strlen(name) >= PEOPLE_NAME_SIZE)
        return reel_fail(error, "each trait, need and opinion needs a name of 1 to %d bytes",
                         PEOPLE_NAME_SIZE - 1);
    int slot = slot_of(people, name);
    if (people->name_slots[slot])
        return reel_fail(error, "the name '%s' is used twice", name);
    if (column.low > column.high)
        return reel_fail(error, "%s: low is above high", name);
    if (!find_trait(people, trait, &column.trait, error))
        return reel_fail_within(error, "%s", name);
    memcpy(column.name, name, strlen(name) + 1);
    people->columns[people->column_count++] = column;
    people->name_slots[slot] = (uint16_t)people->column_count;
    return true;
}

static bool add_columns(people_register *people, const reel_population_def *def,
                        reel_error *error) {
    for (int i = 0; i < def->trait_count; i++) {
        reel_trait_def trait = def->traits[i];
        if (!reel_fields_resolve(&reel_trait_def_fields, &trait, error))
            return false;
        people_column column = {"",        PEOPLE_TRAIT, trait.mean, trait.spread, trait.heredity,
                                trait.low, trait.high};
        if (!add_column(people, column, trait.name, NULL, error))
            return false;
        if (trait.mean < trait.low || trait.mean > trait.high)
            return reel_fail(error, "%s: mean is %g, but low and high are %g and %g", trait.name,
                             (double)trait.mean, (double)trait.low, (double)trait.high);
    }
    people->first_need = people->column_count;
    for (int i = 0; i < def->need_count; i++) {
        reel_need_def need = def->needs[i];
        if (!reel_fields_resolve(&reel_need_def_fields, &need, error))
            return false;
        people_column column = {"",        PEOPLE_NEED,          need.start,
                                .high = 1, .fading = need.decay, .weight = need.weight};
        if (!add_column(people, column, need.name, need.trait, error))
            return false;
    }
    people->first_opinion = people->column_count;
    for (int i = 0; i < def->opinion_count; i++) {
        reel_opinion_def opinion = def->opinions[i];
        if (!reel_fields_resolve(&reel_opinion_def_fields, &opinion, error))
            return false;
        people_column column = {.kind = PEOPLE_OPINION,
                                .low = -1,
                                .high = 1,
                                .fading = opinion.half_life,
                                .weight = opinion.reach};
        if (!add_column(people, column, opinion.name, opinion.trait, error))
            return false;
    }
    return true;
}

static bool set_life(people_register *people, reel_life_def life, reel_error *error) {
    people->life = life;
    people->life.death_trait = people->life.marriage_trait = people->life.birth_trait = NULL;
    people_tabulate_risks(people);
    return (find_trait(people, life.death_trait, &people->death_trait, error) &&
            find_trait(people, life.marriage_trait, &people->marriage_trait, error) &&
            find_trait(people, life.birth_trait, &people->birth_trait, error)) ||
           reel_fail_within(error, "life");
}

// Gives each column of `next` the values that it had, or new ones.
static bool fill_columns(people_register *next, const people_register *old, reel_error *error) {
    for (int i = 0; i < next->column_count && next->capacity > 0; i++) {
        people_column *column = &next->columns[i];
        column->values = reel_arena_alloc(next->arena, next->capacity * sizeof(float));
        if (!column->values)
            return reel_fail(error, "out of memory");
        int kept = people_find_column(old, column->name);
        for (int person = 1; person <= next->total; person++) {
            if (kept == PEOPLE_NO_COLUMN)
                people_draw(next, i, person);
            else
                people_set(next, i, person, old->columns[kept].values[person]);
        }
    }
    return true;
}

static void free_columns(people_register *people) {
    for (int i = 0; i < people->column_count; i++)
        reel_arena_free(people->arena, people->columns[i].values, people->capacity * sizeof(float));
    reel_arena_free(people->arena, people->columns, PEOPLE_MOST_COLUMNS * sizeof(people_column));
}

bool people_define(people_register *people, const reel_population_def *def, reel_error *error) {
    int64_t count = (int64_t)def->trait_count + def->need_count + def->opinion_count;
    if (count > PEOPLE_MOST_COLUMNS)
        return reel_fail(error, "there may be %d traits, needs and opinions, not %lld",
                         PEOPLE_MOST_COLUMNS, (long long)count);
    people_register next = *people;
    next.columns = reel_arena_alloc(people->arena, PEOPLE_MOST_COLUMNS * sizeof(people_column));
    next.column_count = 0;
    memset(next.name_slots, 0, sizeof next.name_slots);
    if (!next.columns)
        return reel_fail(error, "out of memory");
    bool is_defined = add_columns(&next, def, error) && set_life(&next, def->life, error) &&
                      fill_columns(&next, people, error);
    free_columns(is_defined ? people : &next);
    if (is_defined)
        *people = next;
    return is_defined;
}

void people_set(people_register *people, int column, int person, float value) {
    people_column *target = &people->columns[column];
    target->values[person] = reel_clamp(value, target->low, target->high);
}

// Nearly normal: the sum of four even draws, scaled to a deviation of 1.
static float draw_normal(reel_rng *rng) {
    uint64_t bits = reel_rng_bits(rng);
    int sum = 0;
    for (int shift = 0; shift < 64; shift += 16)
        sum += (int)(bits >> shift & 0xffff);
    return (float)(sum - 2 * 0xffff) * (1.7320508f / 0x10000);
}

// Chance makes up what the parents do not give, so the spread lasts through the generations.
void people_draw(people_register *people, int column, int person) {
    const people_column *source = &people->columns[column];
    float value = source->mean, chance = 1, share = source->heredity / 2;
    for (int side = 0; side < PEOPLE_PARENTS; side++) {
        int parent = people->records[person].parents[side];
        if (parent && share > 0) {
            value += share * (source->values[parent] - source->mean);
            chance -= share * share;
        }
    }
    if (source->spread > 0)
        value += source->spread * sqrtf(chance) * draw_normal(&people->rng);
    people_set(people, column, person, value);
}

float people_contentment(const people_register *people, int person) {
    float sum = 0, weights = 0;
    for (int i = people->first_need; i < people->first_opinion; i++) {
        const people_column *need = &people->columns[i];
        float weight = need->weight * people_factor(people, need->trait, person);
        sum += weight * need->values[person];
        weights += weight;
    }
    return weights > 0 ? sum / weights : 1;
}

static void run_down(float *values, const people_list *living, float fall) {
    for (int i = 0; i < living->count; i++)
        values[living->items[i]] = reel_max(values[living->items[i]] - fall, 0);
}

static void fade(float *values, const people_list *living, float kept) {
    for (int i = 0; i < living->count; i++) {
        float value = values[living->items[i]] * kept;
        values[living->items[i]] = value * (float)(fabsf(value) > FAINTEST_OPINION);
    }
}

void people_fade(people_register *people, double years) {
    for (int i = people->first_need; i < people->column_count; i++) {
        people_column *column = &people->columns[i];
        if (column->fading > 0 && column->kind == PEOPLE_NEED)
            run_down(column->values, &people->living, (float)(column->fading * years));
        else if (column->fading > 0)
            fade(column->values, &people->living,
                 (float)reel_exp(LOG_OF_HALF * years / column->fading));
    }
}
