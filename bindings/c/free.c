#include <stdlib.h>

#include "sapper.h"

/* The caller's own free may belong to another C runtime, as on Windows. */
#ifdef _WIN32
__declspec(dllexport)
#endif
void sapper_free(const void *items) { free((void *)items); }
