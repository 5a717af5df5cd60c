#include "fold/memo.h"

#include <stdlib.h>

enum { STORE_BYTES = 64 << 20 };

/* A node of a binary tree in which the bits of a task's hash spell the way down. The whole task is
 * kept, so two that hash alike are never confused. */
struct memo_entry {
    struct memo_entry *children[2];
    uint64_t hash;
    colour_set colours;
    struct fold_box bounds;
    struct finding finding;
    uint64_t cells[];
};

/* The words of a task's rows. */
struct key {
    const uint64_t *cells;
    int words;
    uint64_t hash;
};

static struct key key_of(const struct memo *memo, const struct task *task) {
    struct key key = {task->cells + task->bounds.top * memo->stride,
                      (task->bounds.bottom - task->bounds.top + 1) * memo->stride,
                      mix(task->colours, (uint64_t)task->bounds.top << 32)};
    for (int i = 0; i < key.words; i++)
        key.hash = mix(key.hash, key.cells[i]);
    return key;
}

static bool matches(const struct memo_entry *entry, const struct task *task, struct key key) {
    if (entry->hash != key.hash || entry->colours != task->colours ||
        !box_equals(entry->bounds, task->bounds))
        return false;
    for (int i = 0; i < key.words; i++)
        if (entry->cells[i] != key.cells[i])
            return false;
    return true;
}

/* The link to the task's entry, or the empty link where that belongs. */
static struct memo_entry **link_to(struct memo *memo, const struct task *task, struct key key) {
    struct memo_entry **link = &memo->root;
    for (uint64_t way = key.hash; *link && !matches(*link, task, key); way <<= 1)
        link = &(*link)->children[way >> 63];
    return link;
}

const struct finding *memo_recall(struct memo *memo, const struct task *task) {
    struct memo_entry *entry = memo->root ? *link_to(memo, task, key_of(memo, task)) : NULL;
    return entry ? &entry->finding : NULL;
}

bool memo_keep(struct memo *memo, const struct task *task, const struct finding *finding) {
    if (!memo->store)
        memo->store = malloc(STORE_BYTES);
    if (!memo->store)
        return false;
    struct key key = key_of(memo, task);
    size_t size = sizeof(struct memo_entry) + sizeof(uint64_t) * key.words;
    if (memo->used + size > STORE_BYTES) {
        memo->root = NULL;
        memo->used = 0;
    }
    struct memo_entry **link = link_to(memo, task, key);
    if (!*link) {
        struct memo_entry *entry = *link = (struct memo_entry *)(memo->store + memo->used);
        memo->used += size;
        entry->children[0] = entry->children[1] = NULL;
        entry->hash = key.hash;
        entry->colours = task->colours;
        entry->bounds = task->bounds;
        for (int i = 0; i < key.words; i++)
            entry->cells[i] = key.cells[i];
    }
    (*link)->finding = *finding;
    return true;
}

void memo_close(struct memo *memo) {
    free(memo->store);
}
