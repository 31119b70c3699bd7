/* The functions of sapper.h that are plain C. The rest are in Go; see entries.c. */
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "guest.h"

EXPORTED int64_t sapper_layout_version(void) { return SAPPER_LAYOUT_VERSION; }

EXPORTED sapper_rules sapper_default_rules(void) {
    return (sapper_rules){
        .moves = 4, .diagonal = NAN, .size = 1, .jump_span = 1,
        .max_climb = INFINITY, .max_drop = INFINITY, .run_scale = 1, .cell_width = 1, .cell_height = 1,
    };
}

EXPORTED sapper_terms sapper_default_terms(void) {
    return (sapper_terms){.budget = SAPPER_UNLIMITED, .max_length = INFINITY};
}

EXPORTED sapper_query sapper_default_query(void) { return (sapper_query){.terms = sapper_default_terms()}; }

EXPORTED sapper_field_query sapper_default_field_query(void) {
    return (sapper_field_query){.terms = sapper_default_terms()};
}

/* The caller's own free may belong to another C runtime, as on Windows. */
EXPORTED void sapper_free(const void *items) { free((void *)items); }

static pid_t loader;

__attribute__((constructor)) static void note_loader(void) { loader = getpid(); }

void go_sapper_release(uint64_t handle);

/* Destructors run in the child of a fork too, where Go has lost its threads and could hang. */
EXPORTED void sapper_release(sapper_handle handle) {
    if (getpid() == loader) {
        float_mode own = enter_go();
        go_sapper_release(handle);
        set_mode(own);
    }
}
