#include "tile/memo.h"

#include <stdlib.h>

enum { FIRST_BUCKETS = 4, GROW_FOURFOLD_BELOW = 4096 };

void memo_size(struct memo *memo, int key_words, int limbs, size_t bytes) {
    memo->size = (struct entry_size){key_words, limbs};
    size_t bucket_bytes = MEMO_WAYS * entry_words(memo->size) * sizeof(uint64_t);
    memo->most_buckets = FIRST_BUCKETS;
    while (2 * memo->most_buckets * bucket_bytes * MEMO_SHARDS <= bytes)
        memo->most_buckets *= 2;
}

void memo_init(struct memo *memo, bool shared) {
    memo->shared = shared;
    for (int shard = 0; shard < MEMO_SHARDS; shard++) {
        atomic_init(&memo->shard[shard].buckets, NULL);
        atomic_init(&memo->shard[shard].mask, 0);
        atomic_flag_clear_explicit(&memo->upkeep[shard].locked, memory_order_relaxed);
        memo->upkeep[shard].entries = 0;
        memo->upkeep[shard].block = NULL;
    }
}

void memo_release(struct memo *memo) {
    for (int shard = 0; shard < MEMO_SHARDS; shard++)
        free(memo->upkeep[shard].block);
}

/* The caller holds the shard's lock. */
bool memo_grow(struct memo *memo, size_t shard) {
    int words = memo->size.key_words;
    size_t whole = entry_words(memo->size);
    const uint64_t *old = memo->shard[shard].buckets;
    size_t old_count = old ? memo->shard[shard].mask + 1 : 0;
    size_t count = !old ? FIRST_BUCKETS : old_count * (old_count < GROW_FOURFOLD_BELOW ? 4 : 2);
    count = count < memo->most_buckets ? count : memo->most_buckets;
    size_t bucket_words = MEMO_WAYS * whole;
    char *block = malloc(count * bucket_words * sizeof(uint64_t) + CACHE_LINE);
    if (!block)
        return false;
    uint64_t *buckets = (uint64_t *)(block + (CACHE_LINE - (uintptr_t)block % CACHE_LINE));
    for (size_t i = 0; i < count * bucket_words; i++)
        buckets[i] = 0;
    for (size_t i = 0; i < old_count * MEMO_WAYS; i++, old += whole) {
        struct key key = {old, (uint32_t)(old[words] >> 32)};
        if (key.tag) {
            size_t bucket = hash_of(key, words) >> 32 & (count - 1);
            uint64_t *entry = cheapest_entry(buckets + bucket * bucket_words, memo->size);
            for (size_t word = 0; word < whole; word++)
                entry[word] = old[word];
        }
    }
    memo->shard[shard].buckets = buckets;
    memo->shard[shard].mask = count - 1;
    free(memo->upkeep[shard].block);
    memo->upkeep[shard].block = block;
    return true;
}
