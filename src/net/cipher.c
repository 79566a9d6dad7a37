// The key exchange is Diffie-Hellman on a generator that comes from the password, as in CPace, so
// that a recording gives nothing to try passwords against. Packets use ChaCha20-Poly1305.
#include "net/cipher.h"

#include <sodium.h>
#include <string.h>

#include "world/replay/packing.h"

enum {
    NUMBER_SIZE = 8
};

bool cipher_begin(net_cipher *cipher, const char *password, const uint8_t *salt) {
    static const uint8_t purpose[] = "Reel link generator";
    if (sodium_init() < 0)
        return false;
    if (salt)
        memcpy(cipher->salt, salt, sizeof cipher->salt);
    else
        randombytes_buf(cipher->salt, sizeof cipher->salt);
    uint8_t hash[crypto_hash_sha512_BYTES], generator[crypto_core_ristretto255_BYTES];
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    crypto_hash_sha512_update(&state, purpose, sizeof purpose);
    crypto_hash_sha512_update(&state, cipher->salt, sizeof cipher->salt);
    crypto_hash_sha512_update(&state, (const uint8_t *)password, strlen(password));
    crypto_hash_sha512_final(&state, hash);
    crypto_core_ristretto255_from_hash(generator, hash);
    crypto_core_ristretto255_scalar_random(cipher->secret);
    return crypto_scalarmult_ristretto255(cipher->share, cipher->secret, generator) == 0;
}

bool cipher_agree(net_cipher *cipher, const uint8_t *other_share, bool is_caller) {
    uint8_t common[crypto_core_ristretto255_BYTES], keys[2][CIPHER_KEY_SIZE];
    if (crypto_scalarmult_ristretto255(common, cipher->secret, other_share) != 0)
        return false;
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    crypto_hash_sha512_update(&state, cipher->salt, sizeof cipher->salt);
    crypto_hash_sha512_update(&state, common, sizeof common);
    crypto_hash_sha512_update(&state, is_caller ? cipher->share : other_share, CIPHER_KEY_SIZE);
    crypto_hash_sha512_update(&state, is_caller ? other_share : cipher->share, CIPHER_KEY_SIZE);
    crypto_hash_sha512_final(&state, (uint8_t *)keys);
    memcpy(cipher->send_key, keys[is_caller], CIPHER_KEY_SIZE);
    memcpy(cipher->receive_key, keys[!is_caller], CIPHER_KEY_SIZE);
    cipher_wipe(cipher->secret, sizeof cipher->secret);
    cipher_wipe(common, sizeof common);
    cipher_wipe(keys, sizeof keys);
    return true;
}

void cipher_seal(net_cipher *cipher, const reel_bytes *plain, reel_bytes *packet) {
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0};
    uint8_t *sealed = reel_bytes_extend(packet, plain->size + CIPHER_OVERHEAD);
    if (!sealed)
        return;
    put_fixed(nonce, ++cipher->sent, NUMBER_SIZE);
    memcpy(sealed, nonce, NUMBER_SIZE);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + NUMBER_SIZE, NULL, plain->data, plain->size,
                                              NULL, 0, NULL, nonce, cipher->send_key);
}

const char *cipher_open(net_cipher *cipher, const uint8_t *sealed, size_t size, uint8_t *plain) {
    if (size <= CIPHER_OVERHEAD)
        return "a packet is cut off";
    uint8_t nonce[crypto_aead_chacha20poly1305_IETF_NPUBBYTES] = {0};
    memcpy(nonce, sealed, NUMBER_SIZE);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed + NUMBER_SIZE,
                                                  size - NUMBER_SIZE, NULL, 0, nonce,
                                                  cipher->receive_key) != 0)
        return "a packet is cut off, damaged or forged";
    unpacker start = unpacker_of(sealed, size);
    uint64_t number = unpack_fixed(&start, NUMBER_SIZE);
    uint64_t *last = &cipher->opened[number % REEL_COUNT(cipher->opened)];
    if (number <= *last)
        return "a packet is repeated";
    *last = number;
    return NULL;
}

void cipher_wipe(void *secret, size_t size) {
    sodium_memzero(secret, size);
}
