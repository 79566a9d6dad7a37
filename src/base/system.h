// What the engine needs of an operating system, apart from files: memory, clocks, threads and
// locales. `system/` has a POSIX side and a Windows side.
#ifndef REEL_BASE_SYSTEM_H
#define REEL_BASE_SYSTEM_H

#include <time.h>

#include <reel/memory.h>

#ifdef _WIN32
// Each holds a handle or a slim lock, so that no other file sees the macros of <windows.h>.
typedef void *system_thread_handle, *system_lock, *system_condition, *system_work_clock;
#else
#include <pthread.h>
typedef pthread_t system_thread_handle;
typedef pthread_mutex_t system_lock;
typedef pthread_cond_t system_condition;
typedef clockid_t system_work_clock;
#endif

// A range of addresses, or NULL. Its bytes are zero, and may be used once they are committed.
void *system_reserve(size_t size);
bool system_commit(void *start, size_t size);
void system_release(void *start, size_t size);
// A hint. Large pages spare a big world most of its misses in the address cache.
void system_prefer_large_pages(void *start, size_t size);
// `size` is a multiple of `alignment`.
void *system_alloc_aligned(size_t alignment, size_t size);
void system_free_aligned(void *block);

// Since some moment before the program started. They never go back.
uint64_t system_nanoseconds(void);
void system_sleep(double seconds);
struct tm system_local_time(void);

static inline double system_seconds(void) {
    return (double)system_nanoseconds() * 1e-9;
}

// The time for which the calling thread has run, which any thread may then read.
bool system_work_clock_open(system_work_clock *clock);
double system_work_clock_seconds(system_work_clock clock);
void system_work_clock_close(system_work_clock clock);

// It stays where it is until it has been joined.
typedef struct system_thread {
    system_thread_handle handle;
    void (*run)(void *context);
    void *context;
} system_thread;

bool system_thread_start(system_thread *thread, void (*run)(void *context), void *context);
void system_thread_join(system_thread *thread);
void system_yield(void);
int system_core_count(void);

void system_lock_start(system_lock *lock);
void system_lock_end(system_lock *lock);
void system_lock_take(system_lock *lock);
void system_lock_give(system_lock *lock);

// A wait may end for no reason.
void system_condition_start(system_condition *condition);
void system_condition_end(system_condition *condition);
void system_condition_wait(system_condition *condition, system_lock *lock);
void system_condition_wait_for(system_condition *condition, system_lock *lock, double seconds);
void system_condition_wake(system_condition *condition);

// Sends every SIGINT and SIGTERM to `handler`. NULL puts back the handlers that it replaced.
void system_catch_stop_signals(void (*handler)(int number));

// strtod and "%.*g" with a decimal point, whatever locale the program has chosen. They give NaN
// and false if memory runs out.
double system_parse_number(const char *text);
bool system_print_number(char *text, size_t size, int digits, double number);

// Turns text in a named character set into UTF-8. If it fails, nothing changes.
bool system_convert_text(reel_bytes *text, const char *charset);

#endif
