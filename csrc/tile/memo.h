/* What is known about states already met. It holds whole keys, and forgets the cheapest entries
 * when it is full, so it can cost time and never change a count.
 *
 * Each shard grows and locks by itself. No step takes long, and threads seldom meet; when they do,
 * the later one goes without instead of waiting. */
#ifndef TILE_MEMO_H
#define TILE_MEMO_H

#include <stdatomic.h>

#include "base/base.h"
#include "base/bits.h"

enum { MEMO_SHARD_BITS = 7, MEMO_SHARDS = 1 << MEMO_SHARD_BITS, MEMO_WAYS = 4, CACHE_LINE = 64 };

/* A larger tag means a state that is dearer to work out again. No tag is 0. */
struct key {
    const uint64_t *words;
    uint32_t tag;
};

struct memo {
    int key_words;
    size_t most_buckets; /* In one shard. */
    bool shared;
    /* An entry is its key's words, then its tag above its value. A bucket is MEMO_WAYS entries.
     * These two are atomic because prefetching reads them without the lock. */
    struct {
        _Atomic(uint64_t *) buckets;
        _Atomic size_t mask;
    } shard[MEMO_SHARDS];
    struct {
        atomic_flag locked;
        size_t entries;
        void *block;
        char apart_from_the_next[CACHE_LINE - 3 * sizeof(size_t)];
    } upkeep[MEMO_SHARDS];
};

void memo_init(struct memo *memo, int key_words, size_t bytes);
void memo_release(struct memo *memo);
bool memo_grow(struct memo *memo, size_t shard);

ALWAYS_INLINE uint64_t hash_of(struct key key, int words) {
    uint64_t hash = mix(0, key.tag);
    for (int i = 0; i < words; i++)
        hash = mix(hash, key.words[i]);
    return hash;
}

ALWAYS_INLINE size_t shard_of(uint64_t hash) {
    return hash >> (64 - MEMO_SHARD_BITS);
}

ALWAYS_INLINE uint64_t *bucket_of(struct memo *memo, uint64_t hash, int words) {
    size_t shard = shard_of(hash);
    uint64_t *buckets = atomic_load_explicit(&memo->shard[shard].buckets, memory_order_relaxed);
    size_t mask = atomic_load_explicit(&memo->shard[shard].mask, memory_order_relaxed);
    return buckets ? buckets + (hash >> 32 & mask) * MEMO_WAYS * (words + 1) : NULL;
}

ALWAYS_INLINE bool try_lock(struct memo *memo, size_t shard) {
    return !memo->shared ||
           !atomic_flag_test_and_set_explicit(&memo->upkeep[shard].locked, memory_order_acquire);
}

ALWAYS_INLINE void unlock(struct memo *memo, size_t shard) {
    if (memo->shared)
        atomic_flag_clear_explicit(&memo->upkeep[shard].locked, memory_order_release);
}

ALWAYS_INLINE bool memo_find(struct memo *memo, struct key key, int words, uint32_t *value) {
    uint64_t hash = hash_of(key, words), found = 0;
    if (!try_lock(memo, shard_of(hash)))
        return false;
    const uint64_t *entry = bucket_of(memo, hash, words);
    for (int way = 0; entry && way < MEMO_WAYS; way++, entry += words + 1) {
        uint64_t differences = entry[words] >> 32 ^ key.tag;
        for (int i = 0; i < words; i++)
            differences |= entry[i] ^ key.words[i];
        found = differences ? found : entry[words];
    }
    unlock(memo, shard_of(hash));
    *value = (uint32_t)found;
    return found != 0;
}

/* Replaces the bucket's cheapest entry; an empty one is cheapest of all. */
ALWAYS_INLINE void put_entry(uint64_t *bucket, struct key key, int words, uint32_t value) {
    uint64_t *cheapest = bucket;
    for (int way = 1; way < MEMO_WAYS; way++) {
        uint64_t *entry = bucket + way * (words + 1);
        cheapest = entry[words] < cheapest[words] ? entry : cheapest;
    }
    for (int i = 0; i < words; i++)
        cheapest[i] = key.words[i];
    cheapest[words] = (uint64_t)key.tag << 32 | value;
}

/* False if there is no memory. */
ALWAYS_INLINE bool memo_add(struct memo *memo, struct key key, int words, uint32_t value) {
    uint64_t hash = hash_of(key, words);
    size_t shard = shard_of(hash);
    if (!try_lock(memo, shard))
        return true;
    size_t mask = atomic_load_explicit(&memo->shard[shard].mask, memory_order_relaxed);
    bool crowded = memo->upkeep[shard].entries++ >= 3 * mask && mask + 1 < memo->most_buckets;
    bool has_room = !crowded || memo_grow(memo, shard);
    if (has_room)
        put_entry(bucket_of(memo, hash, words), key, words, value);
    unlock(memo, shard);
    return has_room;
}

#endif
