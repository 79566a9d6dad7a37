// reel-fuzz --target=NAME [--seconds=N] [--example=FILE] [libFuzzer's arguments]
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

enum {
    LONGEST_INPUT_SECONDS = 10
};

static const fuzz_target *target;
static volatile sig_atomic_t seconds_left = SIG_ATOMIC_MAX, seconds_on_input;

// libFuzzer's own limits are on the wall clock, which says little on a busy machine.
static void count_second(int number) {
    (void)number;
    static const char complaint[] = "broken promise: an input takes little time\n";
    if (++seconds_on_input > LONGEST_INPUT_SECONDS && write(2, complaint, sizeof complaint - 1))
        abort();
    if (--seconds_left <= 0)
        raise(SIGUSR1); // libFuzzer then stops after this input.
}

static void count_processor_time(const char *seconds) {
    if (seconds)
        seconds_left = (int)strtol(seconds, NULL, 10);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = count_second, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{1}, {1}}, NULL);
}

static const char *find_option(char **arguments, const char *option) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, option, strlen(option)) == 0)
            return *arguments + strlen(option);
    return NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *name = find_option(*arguments, "--target=");
    const char *example_path = find_option(*arguments, "--example=");
    target = name ? fuzz_find(name) : NULL;
    if (!target) {
        fprintf(stderr, "reel-fuzz: name a file of tests/fuzz/targets, as in --target=gltf\n");
        exit(2);
    }
    // A failed check of cmocka's then ends the process as a sanitizer does.
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    if (example_path && target->example) {
        reel_bytes example = {0};
        target->example(&example);
        fuzz_expect(reel_file_write(example_path, example.data, example.size, NULL),
                    "the example can be written");
        reel_bytes_free(&example);
    }
    count_processor_time(find_option(*arguments, "--seconds="));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reel_error error;
    seconds_on_input = 0;
    fuzz_run(target, data, size, &error);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    reel_rng rng = {seed};
    reel_bytes changed = {0};
    if (!target->example && reel_rng_unit(&rng) < 0.7)
        fuzz_mutate(target, &rng, data, size, &changed);
    if (changed.size > 0 && changed.size <= most) {
        memcpy(data, changed.data, changed.size);
        size = changed.size;
    } else {
        size = LLVMFuzzerMutate(data, size, most);
    }
    reel_bytes_free(&changed);
    return size;
}
