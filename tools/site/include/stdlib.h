/* All that a search may call. Pyodide supplies both. */
#include <stddef.h>

void *malloc(size_t size);
void free(void *memory);
