#include "expression.h"

#include <stdio.h>
#include <string.h>

#include <reel/data.h>
#include <reel/hash.h>
#include <reel/math.h>

enum {
    MOST_NESTING = 24,
    // Each level of nesting leaves at most two arguments and one operand for each precedence.
    STACK_SIZE = MOST_NESTING * 5 + 5
};

typedef enum operation {
    NUMBER,
    VARIABLE,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    LESS,
    AT_MOST,
    MORE,
    AT_LEAST,
    EQUAL,
    UNEQUAL,
    SIN,
    COS,
    ABS,
    FLOOR,
    FRACT,
    SQRT,
    WAVE,
    NOISE,
    RANDOM,
    MIN,
    MAX,
    POW,
    CLAMP,
    MIX,
    SMOOTHSTEP,
    OPERATION_COUNT
} operation;

// Operators have a precedence from 1; functions have none.
static const struct {
    const char *name;
    int operands, precedence;
} operations[OPERATION_COUNT] = {
    [NEGATE] = {NULL, 1},      [ADD] = {"+", 2, 2},      [SUBTRACT] = {"-", 2, 2},
    [MULTIPLY] = {"*", 2, 3},  [DIVIDE] = {"/", 2, 3},   [MODULO] = {"%", 2, 3},
    [LESS] = {"<", 2, 1},      [AT_MOST] = {"<=", 2, 1}, [MORE] = {">", 2, 1},
    [AT_LEAST] = {">=", 2, 1}, [EQUAL] = {"==", 2, 1},   [UNEQUAL] = {"!=", 2, 1},
    [SIN] = {"sin", 1},        [COS] = {"cos", 1},       [ABS] = {"abs", 1},
    [FLOOR] = {"floor", 1},    [FRACT] = {"fract", 1},   [SQRT] = {"sqrt", 1},
    [WAVE] = {"wave", 1},      [NOISE] = {"noise", 1},   [RANDOM] = {"random", 1},
    [MIN] = {"min", 2},        [MAX] = {"max", 2},       [POW] = {"pow", 2},
    [CLAMP] = {"clamp", 3},    [MIX] = {"mix", 3},       [SMOOTHSTEP] = {"smoothstep", 3}};

typedef struct compiler {
    expression_code *code;
    const char *at;
    const char *const *names;
    int nesting;
    reel_error *error;
} compiler;

static bool compile_operands(compiler *state, int precedence);

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

int expression_name_length(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return is_digit(*text) ? 0 : (int)strspn(text, letters);
}

static int find_function(const char *name) {
    for (int i = SIN; i < OPERATION_COUNT; i++)
        if (strcmp(operations[i].name, name) == 0)
            return i;
    return -1;
}

bool expression_reserves(const char *name) {
    return strcmp(name, "pi") == 0 || find_function(name) >= 0;
}

static char peek(compiler *state) {
    state->at += strspn(state->at, " \t\n");
    return *state->at;
}

static bool emit(compiler *state, operation kind, double number) {
    expression_code *code = state->code;
    if (!REEL_RESERVE(NULL, code->steps, code->capacity, code->count + 1))
        return reel_fail(state->error, "out of memory");
    code->steps[code->count++] = (expression_step){kind, number};
    return true;
}

static bool accept(compiler *state, char symbol) {
    bool is_there = peek(state) == symbol;
    state->at += is_there;
    return is_there;
}

static bool compile_number(compiler *state) {
    const char *text = state->at;
    size_t length = strspn(text, "0123456789.");
    if (text[length] == 'e' || text[length] == 'E') {
        length += 1 + (text[length + 1] == '-' || text[length + 1] == '+');
        length += strspn(text + length, "0123456789");
    }
    char digits[64];
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    reel_token token;
    if (!reel_lexer_next(&(reel_lexer){"", digits}, &token, NULL) ||
        token.kind != REEL_TOKEN_KIND_NUMBER || length >= sizeof digits)
        return reel_fail(state->error, "'%s' is not a number", digits);
    state->at += length;
    return emit(state, NUMBER, token.number);
}

static bool compile_call(compiler *state, int function) {
    int count = operations[function].operands;
    for (int i = 0; i <= count; i++) {
        if (!accept(state, (char)(i == 0 ? '(' : i < count ? ',' : ')')))
            return reel_fail(state->error, "%s takes %d number%s in brackets",
                             operations[function].name, count, count > 1 ? "s" : "");
        if (i < count && !compile_operands(state, 1))
            return false;
    }
    return emit(state, function, 0);
}

static bool compile_name(compiler *state, int length) {
    char name[80];
    snprintf(name, sizeof name, "%.*s", length, state->at);
    int function = find_function(name), variable = 0;
    while (state->names[variable] && strcmp(state->names[variable], name) != 0)
        variable++;
    if (!state->names[variable] && !expression_reserves(name)) {
        reel_suggestion nearest = {.wanted = name};
        for (int i = 0; i < variable; i++)
            reel_suggestion_offer(&nearest, state->names[i]);
        for (int i = SIN; i < OPERATION_COUNT; i++)
            reel_suggestion_offer(&nearest, operations[i].name);
        return reel_fail(state->error, "there is no parameter or function '%s'%s", name,
                         nearest.hint);
    }
    state->at += length;
    if (function >= 0)
        return compile_call(state, function);
    return state->names[variable] ? emit(state, VARIABLE, variable) : emit(state, NUMBER, REEL_PI);
}

static bool compile_term(compiler *state) {
    if (state->nesting == MOST_NESTING)
        return reel_fail(state->error, "it is nested too deeply");
    state->nesting++;
    char first = peek(state);
    bool is_good;
    if (accept(state, '-'))
        is_good = compile_term(state) && emit(state, NEGATE, 0);
    else if (accept(state, '('))
        is_good = compile_operands(state, 1) &&
                  (accept(state, ')') || reel_fail(state->error, "a ) should come here"));
    else if (is_digit(first) || first == '.')
        is_good = compile_number(state);
    else if (expression_name_length(state->at) > 0)
        is_good = compile_name(state, expression_name_length(state->at));
    else
        is_good = reel_fail(state->error, "a number or a name should come here");
    state->nesting--;
    return is_good;
}

// Backwards, so that "<=" is tried before "<".
static int find_operator(compiler *state) {
    peek(state);
    for (int i = UNEQUAL; i >= ADD; i--)
        if (strncmp(state->at, operations[i].name, strlen(operations[i].name)) == 0)
            return i;
    return NUMBER;
}

// Compiles terms for as long as operators of at least this precedence join them.
static bool compile_operands(compiler *state, int precedence) {
    if (!compile_term(state))
        return false;
    for (int next = find_operator(state); operations[next].precedence >= precedence;
         next = find_operator(state)) {
        state->at += strlen(operations[next].name);
        if (!compile_operands(state, operations[next].precedence + 1) || !emit(state, next, 0))
            return false;
    }
    return true;
}

bool expression_compile(expression_code *code, const char *text, const char *const *names,
                        expression *result, int *place, reel_error *error) {
    compiler state = {code, text, names, .error = error};
    *result = (expression){code->count};
    bool is_good = compile_operands(&state, 1);
    if (is_good && peek(&state))
        is_good = reel_fail(error, "%s",
                            *state.at == '^' ? "write a power as pow(a, b)"
                                             : "an operator such as + or * should come here");
    result->count = code->count - result->first;
    *place = (int)(state.at - text);
    return is_good;
}

// The same for all numbers with one whole part.
static double random_at(double place) {
    double whole = floor(place) + 0.0;
    return (double)(reel_hash_bytes(0, &whole, sizeof whole) >> 11) * 0x1p-53;
}

static double ease(double share) {
    share = fmin(fmax(share, 0), 1);
    return share * share * (3 - 2 * share);
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

static double apply(operation kind, double a, double b, double c) {
    switch (kind) {
    case NEGATE:
        return -a;
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return a / b;
    case MODULO:
        return a - b * floor(a / b);
    case LESS:
        return a < b;
    case AT_MOST:
        return a <= b;
    case MORE:
        return a > b;
    case AT_LEAST:
        return a >= b;
    case EQUAL:
        return a == b;
    case UNEQUAL:
        return a != b;
    case SIN:
        return reel_sin(a);
    case COS:
        return reel_cos(a);
    case ABS:
        return fabs(a);
    case FLOOR:
        return floor(a);
    case FRACT:
        return a - floor(a);
    case SQRT:
        return sqrt(a);
    case WAVE:
        return 0.5 - 0.5 * reel_cos(2 * REEL_PI * a);
    case NOISE:
        return mix(random_at(a), random_at(a + 1), ease(a - floor(a)));
    case RANDOM:
        return random_at(a);
    case MIN:
        return fmin(a, b);
    case MAX:
        return fmax(a, b);
    case POW:
        return reel_pow(a, b);
    case CLAMP:
        return fmin(fmax(a, b), c);
    case MIX:
        return mix(a, b, c);
    default:
        return ease((c - a) / (b - a));
    }
}

double expression_value(const expression_code *code, const expression *compiled,
                        const double *variables) {
    if (compiled->count == 0)
        return compiled->constant;
    double stack[STACK_SIZE] = {0};
    int size = 0;
    for (int i = compiled->first; i < compiled->first + compiled->count; i++) {
        expression_step step = code->steps[i];
        size -= operations[step.operation].operands;
        double *top = &stack[size++];
        if (step.operation == NUMBER || step.operation == VARIABLE)
            *top = step.operation == NUMBER ? step.number : variables[(int)step.number];
        else
            *top = apply(step.operation, top[0], top[1], top[2]);
    }
    return isfinite(stack[0]) ? stack[0] : 0;
}
