// A connection's keys, and the sealing of its packets.
#ifndef REEL_NET_CIPHER_H
#define REEL_NET_CIPHER_H

#include <reel/memory.h>

enum {
    CIPHER_SALT_SIZE = 16,
    CIPHER_KEY_SIZE = 32,
    // A packet's number and its tag.
    CIPHER_OVERHEAD = 8 + 16
};

typedef struct net_cipher {
    uint8_t salt[CIPHER_SALT_SIZE];
    uint8_t secret[CIPHER_KEY_SIZE], share[CIPHER_KEY_SIZE];
    uint8_t send_key[CIPHER_KEY_SIZE], receive_key[CIPHER_KEY_SIZE];
    uint64_t sent;
    // The number of the last packet that was opened, for each remainder.
    uint64_t opened[1024];
} net_cipher;

// Makes `share`, for the other end. With a NULL `salt` it picks one, as the end that calls does.
bool cipher_begin(net_cipher *cipher, const char *password, const uint8_t *salt);
// Makes the keys, which agree only if the passwords did. False for a share that is not one.
bool cipher_agree(net_cipher *cipher, const uint8_t *other_share, bool is_caller);
// Appends the sealed form of `plain`.
void cipher_seal(net_cipher *cipher, const reel_bytes *plain, reel_bytes *packet);
// Writes `size - CIPHER_OVERHEAD` bytes and returns NULL, or returns why the packet is refused.
const char *cipher_open(net_cipher *cipher, const uint8_t *sealed, size_t size, uint8_t *plain);
void cipher_wipe(void *secret, size_t size);

#endif
