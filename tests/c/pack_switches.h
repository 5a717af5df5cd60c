/* Put before each source of the search, so that one build can run with any shortcuts off: those
 * whose bits are set in the environment variable SHORTCUTS_OFF. Surveys then come at once. */
#include <stdlib.h>

static long shortcuts_off;

__attribute__((constructor)) static void read_switches(void) {
    const char *mask = getenv("SHORTCUTS_OFF");
    shortcuts_off = mask ? strtol(mask, NULL, 10) : 0;
}

#define PACK_SHORTCUTS_OFF shortcuts_off
#define PACK_NODES_BEFORE_SURVEYS 0
