/// What the people of a population are like. Their traits, needs and opinions are numbers with
/// names, which share one set of at most 256. Time is in years, which last as long as a game likes.
#ifndef REEL_POPULATION_DEF_H
#define REEL_POPULATION_DEF_H

#include <stdbool.h>

/// A number that each is given at birth, and that only the game changes.
typedef struct reel_trait_def {
    /// Its name.
    const char *name;
    /// Its mean. @default 0.5 @range -1000000000..1000000000
    float mean;
    /// Its standard deviation. @default 0.15 @range 0..1000000000
    float spread;
    /// How much of their parents' distance from the mean children keep. @default 0.5 @range 0..1
    float heredity;
    /// The least that it can be. @range -1000000000..1000000000
    float low;
    /// The most that it can be. @default 1 @range -1000000000..1000000000
    float high;
} reel_trait_def;

/// A level from 0 to 1 that runs down until the game fills it.
typedef struct reel_need_def {
    /// Its name.
    const char *name;
    /// Its level at first. @default 1 @range 0..1
    float start;
    /// How much it falls in a year. @range 0..1000000
    float decay;
    /// How much it counts towards contentment. @default 1 @range 0..1000000
    float weight;
    /// A trait by which each one's weight is multiplied.
    const char *trait;
} reel_need_def;

/// A feeling from -1 to 1, which kin share and which fades to 0.
typedef struct reel_opinion_def {
    /// Its name.
    const char *name;
    /// The years in which it fades by half; 0 is never. @default 2 @range 0..1000000
    float half_life;
    /// Kin feel what stirs somebody, times their closeness and this. @default 1 @range 0..1000
    float reach;
    /// A trait by which what kin feel is multiplied.
    const char *trait;
} reel_opinion_def;

/// How people marry, are born and die by themselves.
typedef struct reel_life_def {
    /// The commonest age of death; with 0 nobody dies. @default 78 @range 0..1000000
    float lifespan;
    /// The age from which they marry, bear children and head a household. @default 18
    /// @range 0..1000000
    float adult_age;
    /// How often in a year a single adult looks for a spouse. @default 0.15 @range 0..12
    float marriage_rate;
    /// The most years between those who marry. @default 12 @range 0..1000000
    float age_gap;
    /// The children in a year of a woman who has a husband. @default 0.15 @range 0..12
    float birth_rate;
    /// The age at which she has no more. @default 42 @range 0..1000000
    float fertile_until;
    /// The years after a birth in which she has none. @default 1 @range 0..1000000
    float birth_gap;
    /// A trait by which each one's risk of death is multiplied.
    const char *death_trait;
    /// The same for the marriage rate. Nobody marries one in whom it is 0.
    const char *marriage_trait;
    /// The same for a woman's birth rate.
    const char *birth_trait;
} reel_life_def;

/// A population.
typedef struct reel_population_def {
    /// Its traits. @count trait_count
    const reel_trait_def *traits;
    /// How many there are.
    int trait_count;
    /// Its needs. @count need_count
    const reel_need_def *needs;
    /// How many there are.
    int need_count;
    /// Its opinions. @count opinion_count
    const reel_opinion_def *opinions;
    /// How many there are.
    int opinion_count;
    /// Its marriages, births and deaths.
    reel_life_def life;
    /// How long its year lasts. With 0, time passes only when the game advances it.
    /// @range 0..1000000000 @unit s
    float year;
} reel_population_def;

/// A person's sex.
typedef enum reel_sex {
    /// Either, by chance.
    REEL_SEX_ANY,
    /// Female.
    REEL_SEX_FEMALE,
    /// Male.
    REEL_SEX_MALE,
} reel_sex;

/// Somebody whom the game adds.
typedef struct reel_person_def {
    /// Their age in years. @range 0..1000000
    double age;
    /// Their sex.
    reel_sex sex;
    /// Their parents, who may have died; 0 is unknown. @range 0..1000000000
    int mother, father;
} reel_person_def;

/// The facts of a person. A number of a person or a place is 0 for none.
typedef struct reel_person {
    /// Whether they have neither died nor been removed.
    bool alive;
    /// Their sex.
    reel_sex sex;
    /// The year of their birth, and their age now or at the end.
    double born, age;
    /// Their parents, and their spouse now or at the end.
    int mother, father, spouse;
    /// The places where they live and work.
    int home, job;
} reel_person;

/// What one is to another, with the closeness that it usually has.
typedef enum reel_relation {
    /// 1/2.
    REEL_RELATION_SPOUSE,
    /// 1/2.
    REEL_RELATION_PARENT,
    /// 1/2.
    REEL_RELATION_CHILD,
    /// 1/2, or 1/4 with one parent in common.
    REEL_RELATION_SIBLING,
    /// 1/4.
    REEL_RELATION_GRANDPARENT,
    /// 1/4.
    REEL_RELATION_GRANDCHILD,
    /// 1/4.
    REEL_RELATION_AUNT_OR_UNCLE,
    /// 1/4.
    REEL_RELATION_NIECE_OR_NEPHEW,
    /// 1/8.
    REEL_RELATION_COUSIN,
    /// 1/8: a spouse's parent or sibling, or the spouse of a child or a sibling.
    REEL_RELATION_IN_LAW,
} reel_relation;

/// One of a person's kin.
typedef struct reel_relative {
    /// Who it is.
    int person;
    /// What they are to that person: the first that applies.
    reel_relation relation;
    /// The sum over every way in which they are related.
    float closeness;
    /// Whether they are alive.
    bool alive;
} reel_relative;

/// What can happen by itself.
typedef enum reel_life_event_kind {
    /// `person` was born to `other`.
    REEL_LIFE_EVENT_KIND_BORN,
    /// `person` married `other`.
    REEL_LIFE_EVENT_KIND_MARRIED,
    /// `person` died, and left the spouse `other` or none.
    REEL_LIFE_EVENT_KIND_DIED,
} reel_life_event_kind;

/// Something that happened by itself.
typedef struct reel_life_event {
    /// What it was.
    reel_life_event_kind kind;
    /// To whom.
    int person, other;
} reel_life_event;

/// Somewhere to live, to work, or both.
typedef struct reel_place_def {
    /// How many may live there, and how many work. @range 0..1000000000
    int beds, jobs;
} reel_place_def;

/// How full a place is.
typedef struct reel_occupancy {
    /// How many may live there, and how many do.
    int beds, residents;
    /// How many may work there, and how many do.
    int jobs, workers;
} reel_occupancy;

#endif
