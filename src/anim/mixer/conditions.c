// The conditions of transitions: clauses joined by `and`, in groups joined by `or`.
#include <string.h>

#include "base/internal.h"
#include "mixer.h"

enum {
    MOST_CLAUSES = 32
};

typedef struct parser {
    const reel_mixer *mixer;
    reel_lexer lexer;
    reel_token token;
    reel_error *error;
} parser;

static bool advance(parser *at) {
    return reel_lexer_next(&at->lexer, &at->token, at->error);
}

static bool is_at(const parser *at, const char *text) {
    return (size_t)at->token.length == strlen(text) &&
           strncmp(at->token.start, text, at->token.length) == 0;
}

static bool expected(const parser *at, const char *what) {
    if (at->token.kind == REEL_TOKEN_KIND_END)
        return reel_fail(at->error, "expected %s at the end", what);
    return reel_fail(at->error, "expected %s, not '%.*s'", what, at->token.length, at->token.start);
}

static bool read_tested(parser *at, anim_clause *clause) {
    if (at->token.kind != REEL_TOKEN_KIND_WORD)
        return expected(at, "a parameter");
    reel_bytes name = {0};
    reel_token_append(&at->token, &name);
    clause->tested = mixer_find_parameter(at->mixer, (const char *)name.data, at->error);
    reel_bytes_free(&name);
    if (clause->tested < 0 && is_at(at, "time"))
        clause->tested = TEST_TIME;
    if (clause->tested < 0 && is_at(at, "finished"))
        clause->tested = TEST_FINISHED;
    return clause->tested != NO_INDEX && advance(at);
}

// Without a comparison, a clause holds if its value is not 0.
static bool read_comparison(parser *at, anim_clause *clause) {
    bool differs = is_at(at, "!") || is_at(at, "~");
    clause->if_below = !is_at(at, ">") && !is_at(at, "=");
    clause->if_above = !is_at(at, "<") && !is_at(at, "=");
    if (clause->if_below && clause->if_above && !differs)
        return true;
    clause->if_equal = is_at(at, "=");
    if (!advance(at))
        return false;
    if (is_at(at, "=")) {
        clause->if_equal = !differs;
        if (!advance(at))
            return false;
    }
    bool is_negative = is_at(at, "-");
    if (is_negative && !advance(at))
        return false;
    if (at->token.kind != REEL_TOKEN_KIND_NUMBER)
        return expected(at, "a number");
    clause->limit = (float)fmin(at->token.number, 1e30) * (is_negative ? -1.0f : 1.0f);
    return advance(at);
}

static bool read_clause(parser *at, anim_clause *clause) {
    bool is_negated = is_at(at, "not");
    if ((is_negated && !advance(at)) || !read_tested(at, clause) || !read_comparison(at, clause))
        return false;
    clause->if_below ^= is_negated;
    clause->if_equal ^= is_negated;
    clause->if_above ^= is_negated;
    return true;
}

static bool read_clauses(parser *at, anim_clause *clauses, int *count) {
    do {
        if (*count == MOST_CLAUSES)
            return reel_fail(at->error, "it has more than %d clauses", MOST_CLAUSES);
        anim_clause *clause = &clauses[(*count)++];
        *clause = (anim_clause){.is_alternative = is_at(at, "or")};
        if (!advance(at) || !read_clause(at, clause))
            return false;
    } while (is_at(at, "and") || is_at(at, "or"));
    return at->token.kind == REEL_TOKEN_KIND_END || expected(at, "'and' or 'or'");
}

bool mixer_compile_condition(reel_mixer *mixer, const char *text, anim_transition *transition,
                             reel_error *error) {
    parser at = {
        mixer, {"when", is_named(text) ? text : "finished", .is_code = true}, .error = error};
    anim_clause clauses[MOST_CLAUSES];
    if (!read_clauses(&at, clauses, &transition->clause_count))
        return reel_fail_within(error, "in \"%s\"", text);
    transition->clauses = mixer_alloc(mixer, transition->clause_count, sizeof *clauses, error);
    return transition->clauses &&
           memcpy(transition->clauses, clauses, transition->clause_count * sizeof *clauses);
}

static bool has_played_through(const reel_mixer *mixer, const anim_playback *playback) {
    int motion = playback_motion(playback);
    if (motion == REEL_REST_POSE || playback->entries[playback->current].once)
        return playback_finished(playback, mixer);
    return playback->covered >= anim_motion_at(mixer, motion)->length;
}

bool mix_condition_holds(const reel_mix *mix, const anim_playback *playback,
                         const anim_transition *transition) {
    bool holds = true;
    for (int i = 0; i < transition->clause_count; i++) {
        const anim_clause *clause = &transition->clauses[i];
        if (clause->is_alternative && holds)
            return true;
        float value = clause->tested >= 0 ? mix->values[clause->tested]
                      : clause->tested == TEST_TIME
                          ? playback->age
                          : (float)has_played_through(mix->mixer, playback);
        holds |= clause->is_alternative;
        holds &= value < clause->limit   ? clause->if_below
                 : value > clause->limit ? clause->if_above
                                         : clause->if_equal;
    }
    return holds;
}
