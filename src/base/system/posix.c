// Memory, clocks, threads and locales on POSIX systems.
#define _GNU_SOURCE // For strtod_l.
#include "base/system.h"

#ifndef _WIN32

#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    NANOSECONDS = 1000000000
};

void *system_reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}

// The kernel commits each page when it is first touched.
bool system_commit(void *start, size_t size) {
    (void)start, (void)size;
    return true;
}

void system_release(void *start, size_t size) {
    munmap(start, size);
}

void system_prefer_large_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start, (void)size;
#endif
}

void *system_alloc_aligned(size_t alignment, size_t size) {
    return aligned_alloc(alignment, size);
}

void system_free_aligned(void *block) {
    free(block);
}

static uint64_t nanoseconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

static struct timespec as_timespec(uint64_t nanoseconds) {
    return (struct timespec){(time_t)(nanoseconds / NANOSECONDS),
                             (long)(nanoseconds % NANOSECONDS)};
}

uint64_t system_nanoseconds(void) {
    return nanoseconds_on(CLOCK_MONOTONIC);
}

void system_sleep(double seconds) {
    struct timespec span = as_timespec((uint64_t)(seconds * NANOSECONDS));
    nanosleep(&span, NULL);
}

struct tm system_local_time(void) {
    struct tm local = {0};
    localtime_r(&(time_t){time(NULL)}, &local);
    return local;
}

bool system_work_clock_open(system_work_clock *clock) {
    return pthread_getcpuclockid(pthread_self(), clock) == 0;
}

double system_work_clock_seconds(system_work_clock clock) {
    return (double)nanoseconds_on(clock) / NANOSECONDS;
}

void system_work_clock_close(system_work_clock clock) {
    (void)clock;
}

static void *enter_thread(void *argument) {
    const system_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool system_thread_start(system_thread *thread, void (*run)(void *context), void *context) {
    *thread = (system_thread){.run = run, .context = context};
    return pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
}

void system_thread_join(system_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void system_yield(void) {
    sched_yield();
}

int system_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

void system_lock_start(system_lock *lock) {
    pthread_mutex_init(lock, NULL);
}

void system_lock_end(system_lock *lock) {
    pthread_mutex_destroy(lock);
}

void system_lock_take(system_lock *lock) {
    pthread_mutex_lock(lock);
}

void system_lock_give(system_lock *lock) {
    pthread_mutex_unlock(lock);
}

void system_condition_start(system_condition *condition) {
    pthread_cond_init(condition, NULL);
}

void system_condition_end(system_condition *condition) {
    pthread_cond_destroy(condition);
}

void system_condition_wait(system_condition *condition, system_lock *lock) {
    pthread_cond_wait(condition, lock);
}

void system_condition_wait_for(system_condition *condition, system_lock *lock, double seconds) {
    struct timespec until =
        as_timespec(nanoseconds_on(CLOCK_REALTIME) + (uint64_t)(seconds * NANOSECONDS));
    pthread_cond_timedwait(condition, lock, &until);
}

void system_condition_wake(system_condition *condition) {
    pthread_cond_broadcast(condition);
}

void system_catch_stop_signals(void (*handler)(int number)) {
    static const int signals[] = {SIGINT, SIGTERM};
    // Signals belong to the process, so there is one of these, however many ask.
    static struct sigaction earlier[REEL_COUNT(signals)];
    static int catchers;
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    if (handler ? catchers++ > 0 : --catchers > 0)
        return;
    for (int i = 0; i < REEL_COUNT(signals); i++)
        sigaction(signals[i], handler ? &action : &earlier[i], handler ? &earlier[i] : NULL);
}

double system_parse_number(const char *text) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return NAN;
    double number = strtod_l(text, NULL, plain);
    freelocale(plain);
    return number;
}

bool system_print_number(char *text, size_t size, int digits, double number) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    locale_t before = uselocale(plain);
    snprintf(text, size, "%.*g", digits, number);
    uselocale(before);
    freelocale(plain);
    return true;
}

bool system_convert_text(reel_bytes *text, const char *charset) {
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return false;
    reel_bytes converted = {0};
    size_t left = text->size, room = 4 * left;
    char *from = (char *)text->data, *to = reel_bytes_extend(&converted, room);
    bool is_done = to && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    if (is_done) {
        text->size = 0;
        reel_bytes_append(text, converted.data, converted.size - room);
    }
    iconv_close(converter);
    reel_bytes_free(&converted);
    return is_done;
}

#endif
