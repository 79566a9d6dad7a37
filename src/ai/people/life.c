// Time passing: deaths, births and marriages.
#include <reel/math.h>

#include "people.h"

// Chances are rates times the length of a step, which must then be short.
#define LONGEST_STEP (1 / 12.0)
// In Gompertz's law, how many times the risk grows by e over a lifespan.
#define AGEING 7.5

enum {
    // How many singles a suitor meets.
    MEETINGS = 16
};

void people_tabulate_risks(people_register *people) {
    double lifespan = people->life.lifespan;
    for (int i = 0; i < PEOPLE_RISK_STEPS; i++) {
        double share = (i + 0.5) * 2 / PEOPLE_RISK_STEPS;
        people->risks[i] =
            lifespan > 0 ? (float)(AGEING / lifespan * reel_exp(AGEING * (share - 1))) : 0;
    }
}

static bool report(people_register *people, reel_life_event event) {
    if (!REEL_RESERVE(people->arena, people->events, people->event_capacity,
                      people->event_count + 1))
        return false;
    people->events[people->event_count++] = event;
    return true;
}

static bool happens(people_register *people, double chance, int trait, int person) {
    return reel_rng_unit(&people->rng) < chance * people_factor(people, trait, person);
}

static bool pass_deaths(people_register *people, double years) {
    double steps_a_year = PEOPLE_RISK_STEPS / (2.0 * people->life.lifespan);
    bool fits = true, has_deaths = false;
    for (int i = 0; i < people->living.count; i++) {
        int person = people->living.items[i];
        double step = people_age(people, person) * steps_a_year;
        float risk = people->risks[step < PEOPLE_RISK_STEPS ? (int)step : PEOPLE_RISK_STEPS - 1];
        if (!happens(people, risk * years, people->death_trait, person))
            continue;
        int spouse = people->records[person].spouse;
        people_end_life(people, person);
        fits &= report(people, (reel_life_event){REEL_LIFE_EVENT_KIND_DIED, person, spouse});
        has_deaths = true;
    }
    if (has_deaths)
        people_drop_dead(people);
    return fits;
}

static bool can_bear(const people_register *people, int mother) {
    const people_record *record = &people->records[mother];
    double age = people_age(people, mother);
    if (record->is_male || !people->records[record->spouse].is_male ||
        age < people->life.adult_age || age >= people->life.fertile_until)
        return false;
    for (int child = people->links[mother].first_child; child;
         child = people_next_child(people, mother, child))
        if (people->now - people->records[child].born < people->life.birth_gap)
            return false;
    return true;
}

static bool pass_births(people_register *people, double years) {
    for (int i = 0, count = people->living.count; i < count; i++) {
        int mother = people->living.items[i];
        if (!happens(people, people->life.birth_rate * years, people->birth_trait, mother) ||
            !can_bear(people, mother))
            continue;
        reel_person_def baby = {.mother = mother, .father = people->records[mother].spouse};
        int child = people_add(people, &baby);
        if (!child || !report(people, (reel_life_event){REEL_LIFE_EVENT_KIND_BORN, child, mother}))
            return false;
        people_assign(people, child, PEOPLE_HOME, people->records[mother].places[PEOPLE_HOME]);
    }
    return true;
}

static bool is_eligible(const people_register *people, int person) {
    return !people->records[person].spouse &&
           people_age(people, person) >= people->life.adult_age &&
           people_factor(people, people->marriage_trait, person) > 0;
}

static bool find_singles(people_register *people) {
    people->found.count = 0;
    for (int i = 0; i < people->living.count; i++)
        if (is_eligible(people, people->living.items[i]) &&
            !people_list_add(people, &people->found, people->living.items[i]))
            return false;
    return true;
}

// The nearest in age of the singles whom a suitor meets and may marry, or 0.
static int court(people_register *people, int suitor) {
    const people_record *own = &people->records[suitor];
    double least_gap = people->life.age_gap;
    int chosen = 0;
    for (int i = 0; i < MEETINGS; i++) {
        int person = people->found.items[reel_rng_int(&people->rng, 0, people->found.count - 1)];
        const people_record *other = &people->records[person];
        double gap = fabs(own->born - other->born);
        if (!other->spouse && other->is_male != own->is_male && gap <= least_gap &&
            !people_share_blood(people, suitor, person)) {
            chosen = person;
            least_gap = gap;
        }
    }
    return chosen;
}

static bool pass_marriages(people_register *people, double years) {
    if (!find_singles(people))
        return false;
    for (int i = 0; i < people->found.count; i++) {
        int suitor = people->found.items[i];
        bool looks =
            happens(people, people->life.marriage_rate * years, people->marriage_trait, suitor);
        int chosen = looks && !people->records[suitor].spouse ? court(people, suitor) : 0;
        if (!chosen)
            continue;
        people->records[suitor].spouse = chosen;
        people->records[chosen].spouse = suitor;
        if (!report(people, (reel_life_event){REEL_LIFE_EVENT_KIND_MARRIED, suitor, chosen}))
            return false;
    }
    return true;
}

bool people_advance(people_register *people, double years) {
    const reel_life_def *life = &people->life;
    int steps = (int)ceil(years / LONGEST_STEP);
    people->event_count = 0;
    for (int i = 0; i < steps; i++) {
        double step = years / steps;
        people->now += step;
        people_fade(people, step);
        if ((life->lifespan > 0 && !pass_deaths(people, step)) ||
            (life->birth_rate > 0 && !pass_births(people, step)) ||
            (life->marriage_rate > 0 && !pass_marriages(people, step)))
            return false;
    }
    return true;
}
