// Files on Windows, whose own names are UTF-16.
#include "base/system_file.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum {
    MOST_BYTES_A_CALL = 1 << 30,
    // Others may go on reading, writing and replacing a file that is open, as on POSIX systems.
    SHARED = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

typedef struct wide_path {
    wchar_t text[REEL_PATH_SIZE];
} wide_path;

// Empty, which names no file, if it is too long.
static wide_path widen(const char *path) {
    wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, REEL_PATH_SIZE))
        wide.text[0] = 0;
    return wide;
}

static bool narrow(const wchar_t *wide, char text[REEL_PATH_SIZE]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, REEL_PATH_SIZE, NULL, NULL) > 0;
}

static void turn_slashes(char *path) {
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
}

// Sets `errno` from the last failure, and returns false.
static bool fail(void) {
    static const struct {
        DWORD code;
        int cause;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_NAME, ENOENT},     {ERROR_ACCESS_DENIED, EACCES},
                  {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_ALREADY_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},        {ERROR_HANDLE_DISK_FULL, ENOSPC},
                  {ERROR_WRITE_PROTECT, EROFS},     {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    DWORD code = GetLastError();
    errno = EIO;
    for (int i = 0; i < REEL_COUNT(causes); i++)
        if (causes[i].code == code)
            errno = causes[i].cause;
    return false;
}

// Folders too.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
    wide_path wide = widen(path);
    DWORD flags =
        disposition == CREATE_ALWAYS ? FILE_FLAG_OPEN_REPARSE_POINT : FILE_FLAG_BACKUP_SEMANTICS;
    HANDLE handle = CreateFileW(wide.text, access, SHARED, NULL, disposition, flags, NULL);
    return handle != INVALID_HANDLE_VALUE || fail() ? handle : NULL;
}

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file);
}

static system_file_status describe(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO times;
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &facts) ||
        !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times))
        return (system_file_status){SYSTEM_FILE_OTHER};
    bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (system_file_status){is_folder ? SYSTEM_FILE_FOLDER : SYSTEM_FILE_REGULAR,
                                (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow,
                                (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow,
                                (uint64_t)times.ChangeTime.QuadPart};
}

system_file_status system_path_status(const char *path) {
    HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle)
        return (system_file_status){0};
    system_file_status status = describe(handle);
    CloseHandle(handle);
    return status;
}

// Junctions count too.
bool system_path_is_link(const char *path) {
    wide_path wide = widen(path);
    DWORD attributes = GetFileAttributesW(wide.text);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

bool system_path_resolve(const char *path, char resolved[REEL_PATH_SIZE]) {
    HANDLE handle = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!handle)
        return false;
    wide_path wide;
    DWORD length = GetFinalPathNameByHandleW(handle, wide.text, REEL_PATH_SIZE, 0);
    CloseHandle(handle);
    // It comes as \\?\C:\folder or \\?\UNC\server\share.
    wchar_t *start = wide.text + wcslen(L"\\\\?\\");
    errno = ENAMETOOLONG;
    if (length == 0 || length >= REEL_PATH_SIZE)
        return false;
    if (wcsncmp(start, L"UNC\\", wcslen(L"UNC\\")) == 0) {
        start += wcslen(L"UN");
        *start = L'\\';
    }
    if (!narrow(start, resolved))
        return false;
    turn_slashes(resolved);
    return true;
}

bool system_path_replace(const char *from, const char *to) {
    wide_path wide_from = widen(from), wide_to = widen(to);
    return MoveFileExW(wide_from.text, wide_to.text,
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
           fail();
}

bool system_path_remove(const char *path) {
    wide_path wide = widen(path);
    return DeleteFileW(wide.text) || fail();
}

bool system_folder_make(const char *path) {
    wide_path wide = widen(path);
    return CreateDirectoryW(wide.text, NULL) || fail();
}

void system_folder_list(const char *path, void (*visit)(void *context, const char *name),
                        void *context) {
    char name[REEL_PATH_SIZE];
    if (snprintf(name, sizeof name, "%s/*", path) >= REEL_PATH_SIZE)
        return;
    wide_path pattern = widen(name);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return;
    do {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            visit(context, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
}

int system_file_open(const char *path, system_file_use use) {
    HANDLE handle = open_handle(path, use == SYSTEM_FILE_READ ? GENERIC_READ : GENERIC_WRITE,
                                use == SYSTEM_FILE_CREATE ? CREATE_ALWAYS : OPEN_EXISTING);
    int file = handle ? _open_osfhandle((intptr_t)handle, _O_NOINHERIT) : -1;
    if (handle && file < 0)
        CloseHandle(handle);
    return file;
}

system_file_status system_file_status_of(int file) {
    return describe(handle_of(file));
}

static DWORD part_of(size_t size) {
    return size < MOST_BYTES_A_CALL ? (DWORD)size : MOST_BYTES_A_CALL;
}

int64_t system_file_read(int file, uint64_t offset, void *data, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    bool is_read = ReadFile(handle_of(file), data, part_of(size), &count, &place) ||
                   GetLastError() == ERROR_HANDLE_EOF || fail();
    return is_read ? (int64_t)count : -1;
}

int64_t system_file_write(int file, uint64_t offset, const void *data, size_t size) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count = 0;
    bool is_written = WriteFile(handle_of(file), data, part_of(size), &count, &place) || fail();
    return is_written ? (int64_t)count : -1;
}

bool system_file_sync(int file) {
    return FlushFileBuffers(handle_of(file)) || fail();
}

bool system_file_close(int file) {
    return _close(file) == 0;
}

int64_t system_process_id(void) {
    return GetCurrentProcessId();
}

bool system_variable(const char *name, char value[REEL_PATH_SIZE]) {
    wide_path wide_name = widen(name), found;
    DWORD length = GetEnvironmentVariableW(wide_name.text, found.text, REEL_PATH_SIZE);
    return length > 0 && length < REEL_PATH_SIZE && narrow(found.text, value);
}

bool system_data_folder(char folder[REEL_PATH_SIZE]) {
    if (!system_variable("APPDATA", folder))
        return false;
    turn_slashes(folder);
    return true;
}

#endif
