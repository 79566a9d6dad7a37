// The four functions that the compiler may call by itself. A cartridge has no C library.
#include "retro/machine.h"

typedef uint32_t __attribute__((may_alias)) word;

RETRO_FAST void *memcpy(void *to, const void *from, size_t size) {
    uint8_t *out = to;
    const uint8_t *in = from;
    if ((((uintptr_t)to | (uintptr_t)from) & 3) == 0)
        for (; size >= 4; size -= 4, out += 4, in += 4)
            *(word *)out = *(const word *)in;
    while (size-- > 0)
        *out++ = *in++;
    return to;
}

RETRO_FAST void *memset(void *to, int byte, size_t size) {
    uint8_t *out = to;
    if (((uintptr_t)to & 3) == 0)
        for (; size >= 4; size -= 4, out += 4)
            *(word *)out = (uint8_t)byte * 0x01010101U;
    while (size-- > 0)
        *out++ = (uint8_t)byte;
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to <= (uintptr_t)from)
        return memcpy(to, from, size);
    while (size-- > 0)
        ((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
    return to;
}

int memcmp(const void *first, const void *second, size_t size) {
    const uint8_t *a = first, *b = second;
    for (size_t i = 0; i < size; i++)
        if (a[i] != b[i])
            return a[i] - b[i];
    return 0;
}
