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

/* A value's first limb shares a word with the tag, and the others take a word a pair. */
struct entry_size {
    int key_words, limbs;
};

struct memo {
    struct entry_size size;
    size_t most_buckets; /* In one shard. */
    bool shared;
    /* An entry is its key's words, then its tag and value. A bucket is MEMO_WAYS entries. These
     * two are atomic because prefetching reads them without the lock. */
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

void memo_init(struct memo *memo, bool shared);
void memo_size(struct memo *memo, int key_words, int limbs, size_t bytes);
void memo_release(struct memo *memo);
bool memo_grow(struct memo *memo, size_t shard);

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

ALWAYS_INLINE uint64_t *bucket_of(struct memo *memo, uint64_t hash, struct entry_size size) {
    size_t shard = shard_of(hash);
    uint64_t *buckets = atomic_load_explicit(&memo->shard[shard].buckets, memory_order_relaxed);
    size_t mask = atomic_load_explicit(&memo->shard[shard].mask, memory_order_relaxed);
    return buckets ? buckets + (hash >> 32 & mask) * MEMO_WAYS * entry_words(size) : NULL;
}

ALWAYS_INLINE bool try_lock(struct memo *memo, size_t shard) {
    return !memo->shared ||
           !atomic_flag_test_and_set_explicit(&memo->upkeep[shard].locked, memory_order_acquire);
}

ALWAYS_INLINE void unlock(struct memo *memo, size_t shard) {
    if (memo->shared)
        atomic_flag_clear_explicit(&memo->upkeep[shard].locked, memory_order_release);
}

/* `size` is the memo's own, given again so that an engine's constants can fold into these. */
ALWAYS_INLINE bool memo_find(struct memo *memo, struct key key, struct entry_size size,
                             uint32_t *value) {
    int words = size.key_words;
    uint64_t hash = hash_of(key, words);
    if (!try_lock(memo, shard_of(hash)))
        return false;
    const uint64_t *entry = bucket_of(memo, hash, size), *found = NULL;
    for (int way = 0; entry && way < MEMO_WAYS; way++, entry += entry_words(size)) {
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

/* False if there is no memory. */
ALWAYS_INLINE bool memo_add(struct memo *memo, struct key key, struct entry_size size,
                            const uint32_t *value) {
    uint64_t hash = hash_of(key, size.key_words);
    size_t shard = shard_of(hash);
    if (!try_lock(memo, shard))
        return true;
    size_t mask = atomic_load_explicit(&memo->shard[shard].mask, memory_order_relaxed);
    bool crowded = memo->upkeep[shard].entries++ >= 3 * mask && mask + 1 < memo->most_buckets;
    bool has_room = !crowded || memo_grow(memo, shard);
    if (has_room) {
        uint64_t *word = cheapest_entry(bucket_of(memo, hash, size), size);
        for (int i = 0; i < size.key_words; i++)
            *word++ = key.words[i];
        *word++ = (uint64_t)key.tag << 32 | value[0];
        for (int limb = 1; limb < size.limbs; limb += 2)
            *word++ = (uint64_t)value[limb] << 32 | value[limb + 1];
    }
    unlock(memo, shard);
    return has_room;
}

#endif
