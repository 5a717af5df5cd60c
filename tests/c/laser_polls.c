/* The whole box in hand, counted for long enough to be polled. The search allocates nothing. */
#include "failing_malloc.h"
#include "laser/laser.h"

static enum status search(void) {
    struct laser_challenge challenge = {.hand = {0, 1, 2, 1, 0, 5, 1, 0}, .targets = 3};
    return laser_search(&challenge, 1000000, &(struct laser_solutions){0}, TEST_CONTROL);
}

int main(void) {
    return fail_each_malloc_and_poll(search, STATUS_FOUND);
}
