/* A host with settings of its own. Sapper must keep them, and give its usual answers. */
#define _GNU_SOURCE
#include <assert.h>
#include <dlfcn.h>
#include <fenv.h>
#include <math.h>
#include <stddef.h>
#include <sys/resource.h>

#include "sapper.h"

#define LOADED(name) ((__typeof__(name) *)dlsym(library, #name))

enum { SIDE = 600, TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

static void *library;
static double costs[SIDE * SIDE];

/* It is large enough for other threads to share the search. */
static double length_across(void) {
    const sapper_point start = {0, 0}, end = {SIDE - 1, SIDE - 1};
    sapper_handle map, finder, field = 0;
    sapper_routes routes;
    sapper_rules rules = LOADED(sapper_default_rules)();
    sapper_field_query query = LOADED(sapper_default_field_query)();
    rules.moves = 8;
    query.ends = (sapper_points){&start, 1};
    query.workers = 2;
    assert(LOADED(sapper_map_new)(NULL, SIDE, SIDE, &map) == SAPPER_OK);
    assert(LOADED(sapper_map_set)(NULL, map, SAPPER_COSTS, NULL, costs) == SAPPER_OK);
    assert(LOADED(sapper_finder_new)(NULL, map, &rules, 0, &finder) == SAPPER_OK);
    assert(LOADED(sapper_field_search)(NULL, finder, &query, &field) == SAPPER_OK);
    assert(LOADED(sapper_field_route)(NULL, field, &end, 0, 1, &routes) == SAPPER_OK);
    return routes.items[0].length;
}

static void check_settings(void) {
    struct rlimit files;
    volatile double one = 1, tiny = 1e-30;
    assert(getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur == 200);
    assert(fegetexcept() == TRAPS && one + tiny > one);
}

int main(int count, char **arguments) {
    for (int i = 0; i < SIDE * SIDE; i++) {
        costs[i] = i % 97 == 50 ? NAN : 1 + (i % 13) / 7.0;
    }
    assert(count == 2 && setrlimit(RLIMIT_NOFILE, &(struct rlimit){200, 1000}) == 0);
    fesetround(FE_UPWARD);
    feenableexcept(TRAPS);
    library = dlopen(arguments[1], RTLD_NOW);
    assert(library);
    check_settings();
    const double length = length_across();
    check_settings();

    fesetenv(FE_DFL_ENV);
    assert(length == length_across());
}
