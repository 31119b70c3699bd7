/* Finds what each broken wall buys, steers a unit by a field while the map changes, drives a rover,
 * and moves a crowd. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "sapper.h"

static sapper_call call; /* each thread needs its own */

static void check(sapper_status status) {
    if (status != SAPPER_OK) {
        fprintf(stderr, "%s\n", call.message);
        exit(1);
    }
}

static void print_next_move(sapper_handle field, sapper_point unit) {
    sapper_move move;
    check(sapper_field_next(&call, field, &unit, 0, &move));
    printf("with nothing to spend, go to %" PRId32 ",%" PRId32 "\n", move.to.x, move.to.y);
}

/* A rover on a ring of four cells, which would rather climb a hill than turn round. */
static void drive_a_rover(void) {
    const double heights[4] = {0, 3, 0, 0};
    const sapper_point goal = {2, 0};
    sapper_handle map, finder;
    check(sapper_map_new(&call, 4, 1, &map));
    check(sapper_map_set_shape(&call, map, 1, SAPPER_WRAP_X));
    check(sapper_map_set(&call, map, SAPPER_HEIGHTS, NULL, heights));
    sapper_rules rules = sapper_default_rules();
    rules.climb_length = 1;
    rules.turn_length = 5;
    check(sapper_finder_new(&call, map, &rules, 0, &finder));

    sapper_query query = sapper_default_query();
    query.goals.items = &goal;
    query.goals.count = 1;
    const int64_t facings[2] = {SAPPER_WEST, SAPPER_EAST};
    for (int i = 0; i < 2; i++) {
        query.terms.facing = facings[i];
        sapper_routes routes;
        check(sapper_search(&call, finder, &query, &routes));
        printf("facing %s, the rover drives %g\n", i == 0 ? "west" : "east", routes.items[0].length);
        sapper_free(routes.items);
    }
    sapper_release(finder);
    sapper_release(map);
}

/* Two haulers on a yard. Each takes the item that it comes to, and the field leads the other on. */
static void move_a_crowd(void) {
    const sapper_point items[2] = {{2, 0}, {4, 1}};
    sapper_handle map, finder, crowd, field = 0;
    check(sapper_map_new(&call, 5, 2, &map));
    const sapper_rules rules = sapper_default_rules();
    check(sapper_finder_new(&call, map, &rules, 0, &finder));
    sapper_field_query query = sapper_default_field_query();
    query.ends.items = items;
    query.ends.count = 2;
    check(sapper_field_search(&call, finder, &query, &field));
    check(sapper_crowd_new(&call, map, &crowd));

    sapper_unit units[2] = {{1, {0, 0}, field, 0, 0, 0, 0, 0}, {2, {1, 0}, field, 0, 0, 0, 0, 0}};
    for (int step = 1, left = 2; left > 0; step++) {
        check(sapper_crowd_step(&call, crowd, units, left));
        if (units[left - 1].status == SAPPER_ARRIVED) {
            sapper_end item;
            left--;
            check(sapper_field_end_of(&call, field, &units[left].at, 0, &item));
            printf("hauler %" PRId64 " takes item %" PRId64 " on step %d\n", units[left].id, item.number, step);
            check(sapper_field_remove_end(&call, field, item.number));
            check(sapper_field_repair(&call, finder, field));
        }
    }
    sapper_release(crowd);
    sapper_release(field);
    sapper_release(finder);
    sapper_release(map);
}

int main(void) {
    const uint8_t cells[3][4] = {{0, 1, 0, 0}, {0, 1, 1, 0}, {0, 0, 0, 0}};
    const sapper_point start = {0, 0}, goal = {3, 0};
    const sapper_points goals = {&goal, 1};

    sapper_handle map, finder;
    check(sapper_map_new(&call, 4, 3, &map));
    check(sapper_map_set(&call, map, SAPPER_KINDS, NULL, cells));
    sapper_rules rules = sapper_default_rules();
    rules.break_price = 1;
    check(sapper_finder_new(&call, map, &rules, 0, &finder));

    sapper_query query = sapper_default_query();
    query.question = SAPPER_TRADEOFFS;
    query.start = start;
    query.goals = goals;
    sapper_routes routes;
    check(sapper_search(&call, finder, &query, &routes));
    for (int64_t i = 0; i < routes.count; i++) {
        printf("spend %" PRId64 " for a length of %g\n", routes.items[i].spent, routes.items[i].length);
    }
    sapper_free(routes.items);

    sapper_field_query to_goal = sapper_default_field_query();
    to_goal.ends = goals;
    sapper_handle field = 0;
    check(sapper_field_search(&call, finder, &to_goal, &field));
    print_next_move(field, start);

    const sapper_point gate = {1, 0};
    const sapper_points edited = {&gate, 1};
    const uint8_t open = SAPPER_FLOOR;
    check(sapper_map_set(&call, map, SAPPER_KINDS, &edited, &open));
    check(sapper_field_repair(&call, finder, field));
    print_next_move(field, start);

    sapper_release(field);
    sapper_release(finder);
    sapper_release(map);

    drive_a_rover();
    move_a_crowd();
    return 0;
}
