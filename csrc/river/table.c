#include "river/table.h"

enum { FIRST_ROOM = 2048, MOST_STATES = 1 << 30 };

static size_t state_bytes(int words) {
    return sizeof(struct state) + words * sizeof(uint64_t);
}

bool river_table_grow(struct table *table) {
    if (table->failure == STATUS_FOUND && table->room == table->most)
        table->failure = STATUS_OVERFLOW;
    if (table->failure != STATUS_FOUND)
        return false;
    /* Rooms are halves of `most`, so that the last two together keep within the memory. */
    uint32_t room = table->most;
    while (room / 2 > table->room && room / 2 >= FIRST_ROOM)
        room /= 2;
    int words = table->words;
    char *states = malloc(room * (state_bytes(words) + 2 * sizeof(uint32_t)));
    if (!states) {
        table->failure = STATUS_NO_MEMORY;
        return false;
    }
    for (size_t i = 0; i < table->count * state_bytes(words); i++)
        states[i] = table->states[i];
    free(table->states);
    table->states = states;
    table->room = room;
    uint32_t *slots = table->slots = (uint32_t *)(states + room * state_bytes(words));
    for (size_t i = 0; i < 2 * (size_t)room; i++)
        slots[i] = 0;
    for (uint32_t number = 0; number < table->count; number++) {
        const struct state *state = state_at(table, number, words);
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): every state was copied above. */
        *slot_of(table, state->planks, state->place, words) = number + 1;
    }
    return true;
}

void river_table_open(struct table *table, int words, size_t memory) {
    size_t most = memory / 3 * 2 / (state_bytes(words) + 2 * sizeof(uint32_t));
    *table = (struct table){.words = words, .most = most < MOST_STATES ? most : MOST_STATES};
    river_table_grow(table);
}

void river_table_close(struct table *table) {
    free(table->states);
    table->states = NULL;
}
