#include "tile/complete/memo.h"

#include "tile/arithmetic.h"

enum { FETCHED_AHEAD = MEMO_RUN };

bool memo_init(struct memo *memo, struct entry_size size, void *room, size_t bytes, bool shared) {
    size_t one_bucket_each = entry_words(size) * sizeof(uint64_t) * MEMO_WAYS * MEMO_SHARDS;
    memo->size = size;
    memo->room = room;
    memo->shared = shared;
    memo->most_buckets = MEMO_RUN;
    while (2 * memo->most_buckets * one_bucket_each <= bytes)
        memo->most_buckets *= 2;
    for (int shard = 0; shard < MEMO_SHARDS; shard++) {
        atomic_init(&memo->mask[shard], MEMO_RUN - 1);
        atomic_flag_clear_explicit(&memo->upkeep[shard].locked, memory_order_relaxed);
        memo->upkeep[shard].entries = 0;
    }
    return MEMO_RUN * one_bucket_each <= bytes;
}

/* Doubles the buckets: each entry stays, or moves to its bucket's new twin. The caller holds the
 * shard's lock. */
void memo_grow(struct memo *memo, size_t shard) {
    struct entry_size size = memo->size;
    size_t count = memo->mask[shard] + 1, words = entry_words(size);
    for (size_t bucket = 0; bucket < count; bucket++) {
        uint64_t *entry = bucket_at(memo, shard, bucket, size);
        uint64_t *twin = bucket_at(memo, shard, bucket + count, size);
        if (bucket + FETCHED_AHEAD < count) {
            __builtin_prefetch(bucket_at(memo, shard, bucket + FETCHED_AHEAD, size));
            __builtin_prefetch(bucket_at(memo, shard, bucket + FETCHED_AHEAD + count, size));
        }
        for (int way = 0; way < MEMO_WAYS; way++, entry += words, twin += words) {
            struct key key = {entry, (uint32_t)(entry[size.key_words] >> 32)};
            uint64_t moving = all_bits_if((hash_of(key, size.key_words) >> 32 & count) != 0);
            for (size_t word = 0; word < words; word++) {
                twin[word] = entry[word] & moving;
                entry[word] &= ~moving;
            }
        }
    }
    memo->mask[shard] = 2 * count - 1;
}
