#include "child.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define LEAST_MEMORY ((size_t)768 << 20)

enum {
    EXPANSION = 64,
    LEAST_SECONDS = 20,
    SECONDS_A_MEBIBYTE = 5
};

typedef enum message_kind {
    MESSAGE_WANTS_FILE,
    MESSAGE_FILE,
    MESSAGE_PART,
    MESSAGE_FAILURE,
    MESSAGE_DONE
} message_kind;

// `size` bytes follow it.
typedef struct message {
    size_t kind, size, most;
} message;

static bool send_all(int link, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(link, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool receive_all(int link, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(link, (char *)data + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool send_message(int link, message head, const void *data) {
    return send_all(link, &head, sizeof head) && send_all(link, data, head.size);
}

static bool send_failure(int link, const reel_error *error) {
    return send_message(link, (message){MESSAGE_FAILURE, strlen(error->message)}, error->message);
}

static bool receive_message(int link, message *head, reel_bytes *bytes) {
    *bytes = (reel_bytes){0};
    if (receive_all(link, head, sizeof *head) && reel_bytes_extend(bytes, head->size) &&
        receive_all(link, bytes->data, head->size))
        return true;
    reel_bytes_free(bytes);
    return false;
}

// The child

static bool ask_for_file(void *parent, const char *path, size_t most, reel_bytes *bytes,
                         reel_error *error) {
    message head = {MESSAGE_WANTS_FILE, strlen(path), most};
    if (!send_message(*(int *)parent, head, path) || !receive_message(*(int *)parent, &head, bytes))
        _exit(1);
    if (head.kind == MESSAGE_FILE)
        return true;
    reel_fail(error, "%s", (const char *)bytes->data);
    reel_bytes_free(bytes);
    return false;
}

void import_send(int parent, const void *data, size_t size) {
    if (!send_message(parent, (message){MESSAGE_PART, size}, data))
        _exit(1);
}

static void set_limit(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = most < limit.rlim_max ? most : limit.rlim_max;
    setrlimit(resource, &limit);
}

// The child starts with all of its parent's address space.
static size_t mapped_bytes(void) {
    char pages[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    bool is_read = file && fgets(pages, sizeof pages, file);
    if (file)
        fclose(file);
    return is_read ? strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

void import_limit(size_t file_size) {
    size_t more = EXPANSION * file_size, mapped = mapped_bytes();
    if (mapped)
        set_limit(RLIMIT_AS, mapped + (more > LEAST_MEMORY ? more : LEAST_MEMORY));
    set_limit(RLIMIT_CPU, LEAST_SECONDS + SECONDS_A_MEBIBYTE * (file_size >> 20));
}

void import_lift_limits(void) {
    set_limit(RLIMIT_AS, RLIM_INFINITY);
    set_limit(RLIMIT_CPU, RLIM_INFINITY);
}

static _Noreturn void be_child(int parent, import_work *work, const char *path) {
    // The parent's handlers would carry its game on in this process.
    static const int endings[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM};
    for (int i = 0; i < REEL_COUNT(endings); i++)
        signal(endings[i], SIG_DFL);
    set_limit(RLIMIT_CORE, 0);
    reel_error error;
    if (work(parent, (reel_source){ask_for_file, &parent}, path, &error))
        send_message(parent, (message){MESSAGE_DONE}, NULL);
    else
        send_failure(parent, &error);
    _exit(0);
}

// The parent

static void serve_file(int child, reel_source source, const char *path, size_t most) {
    reel_bytes file = {0};
    reel_error error;
    if (reel_source_read_at_most(source, path, most, &file, &error))
        send_message(child, (message){MESSAGE_FILE, file.size}, file.data);
    else
        send_failure(child, &error);
    reel_bytes_free(&file);
}

// Returns the kind of the last message, which is a part if the child ended without a word.
static size_t serve(int child, reel_source source, import_parts *parts, reel_error *error) {
    message head;
    reel_bytes bytes;
    while (REEL_RESERVE(NULL, parts->items, parts->capacity, parts->count + 1) &&
           receive_message(child, &head, &bytes)) {
        if (head.kind == MESSAGE_PART) {
            parts->items[parts->count++] = bytes;
            continue;
        }
        if (head.kind == MESSAGE_WANTS_FILE)
            serve_file(child, source, (const char *)bytes.data, head.most);
        else if (head.kind == MESSAGE_FAILURE)
            reel_fail(error, "%s", (const char *)bytes.data);
        reel_bytes_free(&bytes);
        if (head.kind != MESSAGE_WANTS_FILE)
            return head.kind;
    }
    return MESSAGE_PART;
}

static const char *cause_of_ending(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!WIFSIGNALED(status) || WTERMSIG(status) == SIGKILL)
        return "out of memory";
    return WTERMSIG(status) == SIGXCPU
               ? "Assimp takes far too long over it; export it again, or as glTF"
               : "Assimp crashed on it, so it is probably damaged; export it again, or as glTF";
}

static bool fail_to_start(const char *path, reel_error *error) {
    return reel_fail(error, "%s: cannot start the importer: %s", path, strerror(errno));
}

bool import_in_child(import_work *work, reel_source source, const char *path, import_parts *parts,
                     reel_error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_to_start(path, error);
    pid_t child = fork();
    if (child < 0) {
        fail_to_start(path, error);
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    if (child == 0) {
        close(ends[0]);
        be_child(ends[1], work, path);
    }
    close(ends[1]);
    size_t last = serve(ends[0], source, parts, error);
    close(ends[0]);
    const char *cause = cause_of_ending(child);
    if (last == MESSAGE_PART)
        reel_fail(error, "%s: %s", path, cause);
    return last == MESSAGE_DONE;
}

void import_parts_free(import_parts *parts) {
    for (int i = 0; i < parts->count; i++)
        reel_bytes_free(&parts->items[i]);
    free(parts->items);
    *parts = (import_parts){0};
}
