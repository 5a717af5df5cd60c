/* The build of scarce.h, for any processor. */
#include "tile/scarce/scarce.h"

const struct build tile_scarce_build = {suits, prepare, run, NULL};
