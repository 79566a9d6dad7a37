#include "crash_guard.h"

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>

static const struct {
    int signal;
    const char *cause;
} crashes[] = {{SIGSEGV, "used a bad pointer, or overflowed its stack"},
               {SIGBUS, "used a bad pointer"},
               {SIGFPE, "divided a whole number by zero"},
               {SIGILL, "ran into a trap"},
               {SIGABRT, "aborted"}};

// A handler has no other way to find where to go.
static _Thread_local sigjmp_buf *escape;

static void handle_crash(int number) {
    if (escape)
        siglongjmp(*escape, number);
    signal(number, SIG_DFL);
    raise(number);
}

static void install_handlers(void) {
    // An overflowed stack has no room for the handler.
    static char spare_stack[1 << 17];
    static bool is_installed;
    if (is_installed)
        return;
    is_installed = true;
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_handler = handle_crash, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (int i = 0; i < REEL_COUNT(crashes); i++)
        sigaction(crashes[i].signal, &action, NULL);
}

static void fail_for_crash(reel_world *world, const char *cause) {
    reel_world_fail(world,
                    "the game crashed in tick %" PRId64
                    ": it %s. To see where, replay its take under gdb",
                    reel_ticks(world), cause);
}

void crash_guard(reel_world *world, void (*run)(void *context), void *context) {
    install_handlers();
    sigjmp_buf here;
    int number = sigsetjmp(here, false);
    if (number == 0) {
        escape = &here;
        run(context);
    }
    escape = NULL;
    for (int i = 0; i < REEL_COUNT(crashes); i++)
        if (crashes[i].signal == number)
            fail_for_crash(world, crashes[i].cause);
}
