#include "river/table.h"

#include "base/control.h"

enum { FIRST_ROOM = 2048, STATES_PER_POLL = 1 << 13, MOST_STATES = 1 << 30 };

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
    size_t bytes = state_bytes(words);
    char *old = table->states, *states = malloc(room * (bytes + 2 * sizeof(uint32_t)));
    if (!states) {
        table->failure = STATUS_NO_MEMORY;
        return false;
    }
    struct table grown = {.room = room, .states = states};
    grown.slots = (uint32_t *)(states + room * bytes);
    for (size_t i = 0; i < 2 * (size_t)room; i++)
        grown.slots[i] = 0;
    for (uint32_t number = 0; number < table->count; number++) {
        if (number % STATES_PER_POLL == STATES_PER_POLL - 1 && control_poll(table->control)) {
            free(states);
            table->failure = STATUS_STOPPED;
            return false;
        }
        for (size_t i = number * bytes; i < (number + 1) * bytes; i++)
            states[i] = old[i];
        const struct state *state = state_at(table, number, words);
        *slot_of(&grown, state->planks, state->place, words) = number + 1;
    }
    free(old);
    table->states = states;
    table->slots = grown.slots;
    table->room = room;
    return true;
}

void river_table_open(struct table *table, int words, size_t memory, struct control *control) {
    size_t most = memory / 3 * 2 / (state_bytes(words) + 2 * sizeof(uint32_t));
    *table = (struct table){.words = words, .most = most < MOST_STATES ? most : MOST_STATES};
    table->control = control;
    river_table_grow(table);
}

void river_table_close(struct table *table) {
    free(table->states);
    table->states = NULL;
}
