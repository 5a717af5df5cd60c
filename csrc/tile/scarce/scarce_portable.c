/* The engine of scarce.h, for any processor. */
#include "tile/scarce/scarce.h"

const struct engine tile_scarce_engine = {suits, prepare, run, NULL};
