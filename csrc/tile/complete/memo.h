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

enum { MEMO_SHARD_BITS = 5, MEMO_SHARDS = 1 << MEMO_SHARD_BITS, MEMO_WAYS = 4, CACHE_LINE = 64 };
enum { MEMO_RUN = 16 }; /* Buckets of one shard that lie side by side. */
enum { MEMO_LOAD = 3 }; /* Entries a bucket, on average, at which a shard grows. */

/* A larger tag means a state that is dearer to work out again. No tag is 0. */
struct key {
    const uint64_t *words;
    uint32_t tag;
};

/* A value's first limb shares a word with the tag, and the others take a word a pair. */
struct entry_size {
    int key_words, limbs;
};

/* An entry is its key's words, then its tag and value. A bucket is MEMO_WAYS entries. The shards'
 * buckets take turns in runs, so the part in use is one stretch, and a shard grows in place. */
struct memo {
    struct entry_size size;
    uint64_t *room;
    size_t most_buckets; /* In one shard. */
    bool shared;
    _Atomic size_t mask[MEMO_SHARDS]; /* Atomic because prefetching reads it without the lock. */
    struct {
        atomic_flag locked;
        size_t entries;
        char apart_from_the_next[CACHE_LINE - 2 * sizeof(size_t)];
    } upkeep[MEMO_SHARDS];
};

/* The room is all zeros. False if it is too small. */
bool memo_init(struct memo *memo, struct entry_size size, void *room, size_t bytes, bool shared);
void memo_grow(struct memo *memo, size_t shard);

ALWAYS_INLINE size_t entry_words(struct entry_size size) {
    return size.key_words + 1 + size.limbs / 2;
}

ALWAYS_INLINE uint64_t hash_of(struct key key, int words) {
    uint64_t hash = mix(0, key.tag);
    for (int i = 0; i < words; i++)
        hash = mix(hash, key.words[i]);
    return hash;
}

ALWAYS_INLINE size_t shard_of(uint64_t hash) {
    return hash >> (64 - MEMO_SHARD_BITS);
}

ALWAYS_INLINE uint64_t *bucket_at(const struct memo *memo, size_t shard, size_t bucket,
                                  struct entry_size size) {
    size_t place = (bucket / MEMO_RUN * MEMO_SHARDS + shard) * MEMO_RUN + bucket % MEMO_RUN;
    return memo->room + place * MEMO_WAYS * entry_words(size);
}

ALWAYS_INLINE uint64_t *bucket_of(struct memo *memo, uint64_t hash, struct entry_size size) {
    size_t mask = atomic_load_explicit(&memo->mask[shard_of(hash)], memory_order_relaxed);
    return bucket_at(memo, shard_of(hash), hash >> 32 & mask, size);
}

ALWAYS_INLINE bool try_lock(struct memo *memo, size_t shard) {
    return !memo->shared ||
           !atomic_flag_test_and_set_explicit(&memo->upkeep[shard].locked, memory_order_acquire);
}

ALWAYS_INLINE void unlock(struct memo *memo, size_t shard) {
    if (memo->shared)
        atomic_flag_clear_explicit(&memo->upkeep[shard].locked, memory_order_release);
}

/* `size` is the memo's own, given again so that a build's constants can fold into these. */
ALWAYS_INLINE bool memo_find(struct memo *memo, struct key key, struct entry_size size,
                             uint32_t *value) {
    int words = size.key_words;
    uint64_t hash = hash_of(key, words);
    if (!try_lock(memo, shard_of(hash)))
        return false;
    const uint64_t *entry = bucket_of(memo, hash, size), *found = NULL;
    for (int way = 0; way < MEMO_WAYS; way++, entry += entry_words(size)) {
        uint64_t differences = entry[words] >> 32 ^ key.tag;
        for (int i = 0; i < words; i++)
            differences |= entry[i] ^ key.words[i];
        found = differences ? found : entry + words;
    }
    for (int limb = 0; found && limb < size.limbs; limb++)
        value[limb] = (uint32_t)(found[(limb + 1) / 2] >> (limb % 2 ? 32 : 0));
    unlock(memo, shard_of(hash));
    return found != NULL;
}

/* An empty entry is cheapest of all. */
ALWAYS_INLINE uint64_t *cheapest_entry(uint64_t *bucket, struct entry_size size) {
    uint64_t *cheapest = bucket;
    for (int way = 1; way < MEMO_WAYS; way++) {
        uint64_t *entry = bucket + way * entry_words(size);
        cheapest = entry[size.key_words] < cheapest[size.key_words] ? entry : cheapest;
    }
    return cheapest;
}

ALWAYS_INLINE void memo_add(struct memo *memo, struct key key, struct entry_size size,
                            const uint32_t *value) {
    uint64_t hash = hash_of(key, size.key_words);
    size_t shard = shard_of(hash);
    if (!try_lock(memo, shard))
        return;
    size_t buckets = atomic_load_explicit(&memo->mask[shard], memory_order_relaxed) + 1;
    memo->upkeep[shard].entries++;
    if (memo->upkeep[shard].entries > MEMO_LOAD * buckets && buckets < memo->most_buckets)
        memo_grow(memo, shard);
    uint64_t *entry = cheapest_entry(bucket_of(memo, hash, size), size);
    for (int i = 0; i < size.key_words; i++)
        entry[i] = key.words[i];
    uint64_t *stored = entry + size.key_words;
    stored[0] = (uint64_t)key.tag << 32 | value[0];
    for (int limb = 1; limb < size.limbs; limb += 2)
        stored[(limb + 1) / 2] = (uint64_t)value[limb] << 32 | value[limb + 1];
    unlock(memo, shard);
}

#endif
