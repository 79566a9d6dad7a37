// Memory, clocks, threads and locales on Windows.
#include "base/system.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <process.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    NANOSECONDS = 1000000000,
    // As on Linux.
    STACK_SIZE = 8 << 20,
    // Of the unit of a FILETIME.
    TICKS_A_SECOND = 10000000,
};

_Static_assert(sizeof(SRWLOCK) == sizeof(system_lock), "a lock fits its place");
_Static_assert(sizeof(CONDITION_VARIABLE) == sizeof(system_condition), "so does a condition");

void *system_reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE);
}

bool system_commit(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void system_release(void *start, size_t size) {
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}

// Here they take a privilege that a player does not have.
void system_prefer_large_pages(void *start, size_t size) {
    (void)start, (void)size;
}

void *system_alloc_aligned(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void system_free_aligned(void *block) {
    _aligned_free(block);
}

uint64_t system_nanoseconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)(count.QuadPart / rate.QuadPart * NANOSECONDS +
                      count.QuadPart % rate.QuadPart * NANOSECONDS / rate.QuadPart);
}

void system_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

struct tm system_local_time(void) {
    struct tm local = {0};
    localtime_s(&local, &(time_t){time(NULL)});
    return local;
}

bool system_work_clock_open(system_work_clock *clock) {
    *clock = OpenThread(THREAD_QUERY_LIMITED_INFORMATION, FALSE, GetCurrentThreadId());
    return *clock != NULL;
}

static double seconds_of(FILETIME time) {
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / TICKS_A_SECOND;
}

double system_work_clock_seconds(system_work_clock clock) {
    FILETIME start, end, kernel = {0}, user = {0};
    GetThreadTimes(clock, &start, &end, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

void system_work_clock_close(system_work_clock clock) {
    CloseHandle(clock);
}

static unsigned __stdcall enter_thread(void *argument) {
    const system_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool system_thread_start(system_thread *thread, void (*run)(void *context), void *context) {
    *thread = (system_thread){.run = run, .context = context};
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_SIZE, enter_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void system_thread_join(system_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void system_yield(void) {
    SwitchToThread();
}

int system_core_count(void) {
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return (int)machine.dwNumberOfProcessors;
}

void system_lock_start(system_lock *lock) {
    InitializeSRWLock((SRWLOCK *)lock);
}

void system_lock_end(system_lock *lock) {
    (void)lock;
}

void system_lock_take(system_lock *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void system_lock_give(system_lock *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

void system_condition_start(system_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void system_condition_end(system_condition *condition) {
    (void)condition;
}

void system_condition_wait(system_condition *condition, system_lock *lock) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock, INFINITE, 0);
}

void system_condition_wait_for(system_condition *condition, system_lock *lock, double seconds) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)lock,
                              (DWORD)(seconds * 1000), 0);
}

void system_condition_wake(system_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

// Signals belong to the process, so there is one of these, however many ask.
static void (*stop_handler)(int number);

// The C library forgets a handler each time that it calls it.
static void catch_again(int number) {
    signal(number, catch_again);
    stop_handler(number);
}

void system_catch_stop_signals(void (*handler)(int number)) {
    static void (*earlier_interrupt)(int), (*earlier_termination)(int);
    static int catchers;
    if (handler ? catchers++ > 0 : --catchers > 0)
        return;
    stop_handler = handler ? handler : stop_handler;
    earlier_interrupt = signal(SIGINT, handler ? catch_again : earlier_interrupt);
    earlier_termination = signal(SIGTERM, handler ? catch_again : earlier_termination);
}

// The old C library of Windows has no locale objects, and rounds some numbers wrongly. MinGW's own
// routines round rightly, but follow the locale, so the mark is swapped on the way.
static void swap_mark(char *text, char from, char to) {
    char *mark = strchr(text, from);
    if (mark)
        *mark = to;
}

double system_parse_number(const char *text) {
    reel_bytes copy = {0};
    reel_bytes_append(&copy, text, strspn(text, "0123456789+-.eE"));
    if (copy.failed)
        return NAN;
    swap_mark((char *)copy.data, '.', localeconv()->decimal_point[0]);
    double number = strtod((const char *)copy.data, NULL);
    reel_bytes_free(&copy);
    return number;
}

bool system_print_number(char *text, size_t size, int digits, double number) {
    snprintf(text, size, "%.*g", digits, number);
    swap_mark(text, localeconv()->decimal_point[0], '.');
    return true;
}

// Zero if there is none.
static UINT code_page_of(const char *charset) {
    static const struct {
        const char *name;
        UINT page;
    } named[] = {{"UTF-8", CP_UTF8}, {"ASCII", 20127},  {"US-ASCII", 20127}, {"KOI8-R", 20866},
                 {"KOI8-U", 21866},  {"EUC-JP", 20932}, {"SHIFT_JIS", 932},  {"GB2312", 936},
                 {"GBK", 936},       {"EUC-KR", 949},   {"BIG5", 950},       {"GB18030", 54936}},
      numbered[] = {{"CP", 0}, {"WINDOWS-", 0}, {"ISO-8859-", 28590}};
    for (int i = 0; i < REEL_COUNT(named); i++)
        if (_stricmp(charset, named[i].name) == 0)
            return named[i].page;
    for (int i = 0; i < REEL_COUNT(numbered); i++)
        if (_strnicmp(charset, numbered[i].name, strlen(numbered[i].name)) == 0)
            return numbered[i].page + (UINT)atoi(charset + strlen(numbered[i].name));
    return 0;
}

bool system_convert_text(reel_bytes *text, const char *charset) {
    UINT page = code_page_of(charset);
    if (page == 0 || text->size == 0)
        return page != 0;
    wchar_t *wide = malloc(text->size * sizeof *wide);
    int count = wide ? MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)text->data,
                                           (int)text->size, wide, (int)text->size)
                     : 0;
    reel_bytes converted = {0};
    int size = count ? WideCharToMultiByte(CP_UTF8, 0, wide, count, NULL, 0, NULL, NULL) : 0;
    char *to = size ? reel_bytes_extend(&converted, (size_t)size) : NULL;
    if (to) {
        WideCharToMultiByte(CP_UTF8, 0, wide, count, to, size, NULL, NULL);
        reel_bytes_free(text);
        *text = converted;
    }
    free(wide);
    return to != NULL;
}

#endif
