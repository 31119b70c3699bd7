/* Sapper finds exact routes on grids where walls have a price. This is its C interface.
 * docs/c.md says how to build the library, and docs/rules.md what the rules mean.
 *
 * Points     A point is x,y, counted from 0 at the top left. An array with a value for each
 *            cell runs row by row from the top. A map's floors lie one below another, so
 *            row r of floor z has y = z * (height / depth) + r.
 * Handles    Maps, step layers, finders, fields, crowds, tasks and indexes live in the library, named
 *            by handles. Release each with sapper_release, in any order. A handle is never reused,
 *            so a released one gives SAPPER_INVALID.
 * Memory     The library keeps no pointer that it is given. A list that it returns is one
 *            block, even if it holds other lists: pass its `items` to sapper_free.
 * Errors     Unless a function returns SAPPER_OK, it leaves the map as it was, and does not write
 *            its handle or its list: there is then nothing to free.
 * Threads    Any thread may call, and no call waits for another. Any number of finders may
 *            search one map at once, and any number of threads may read one field. A call
 *            that would clash with one under way gives SAPPER_BUSY: a second use of one
 *            finder, or an edit of a map that is being searched.
 * Numbers    A call runs with no floating-point traps and the usual rounding, should_stop too, and
 *            then puts back the thread's own settings.
 * Processes  The library holds the Go runtime, which has threads of its own. So do not unload
 *            it. In the child of a fork, only sapper_release and sapper_free may be called. If
 *            the system refuses Go memory, the process ends, so give finders a limit that it has.
 * Layout     It is for 64-bit systems. No struct has padding, which makes them easy to declare
 *            in another language. A later release may add fields at the end, so begin from the
 *            sapper_default_ functions, and use the header that came with the library.
 */
#ifndef SAPPER_H
#define SAPPER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It rises whenever a struct grows. A program that loads the library checks that the two are equal. */
#define SAPPER_LAYOUT_VERSION 2
int64_t sapper_layout_version(void);

/* ---- Calls ---- */

typedef int32_t sapper_status;
enum {
    SAPPER_OK,
    SAPPER_NO_ROUTE,     /* there is none within the terms */
    SAPPER_INVALID,      /* a bad argument, or rules that do not go together */
    SAPPER_MEMORY_LIMIT, /* the search outgrew the finder's limit; the finder stays usable */
    SAPPER_STALE_FIELD,  /* the map has changed; see sapper_field_repair */
    SAPPER_BUSY,         /* another call is using the finder, the field or the map */
    SAPPER_STOPPED,      /* should_stop said so */
    SAPPER_FILE_ERROR,   /* a file could not be opened or read */
    SAPPER_INTERNAL,     /* a fault in Sapper; please report it */
    SAPPER_MAP_CHANGED   /* it was edited between two slices of a task */
};

/* Every function that can fail takes one of these first, or NULL. Begin with it zeroed. */
typedef struct {
    /* Unless it is NULL, a search calls this about every 20 ms, on the calling thread, and
     * stops if it returns anything but 0. */
    int32_t (*should_stop)(void *data);
    void *data;
    /* After a failure, its cause, in UTF-8. */
    char message[1024];
} sapper_call;

typedef uint64_t sapper_handle; /* 0 is none */

/* Lets an object go. Its memory is freed once nothing else needs it, as a finder needs its map. */
void sapper_release(sapper_handle handle);

/* Frees the items of a list that the library returned. NULL is allowed. */
void sapper_free(const void *items);

typedef int64_t sapper_bool;   /* 0 is false, and anything else true */
typedef int64_t sapper_budget; /* from 0 to SAPPER_UNLIMITED */

typedef struct { int32_t x, y; } sapper_point;
typedef struct { const sapper_point *items; int64_t count; } sapper_points;
typedef struct { const double *items; int64_t count; } sapper_numbers;
typedef struct { const sapper_budget *items; int64_t count; } sapper_amounts;
typedef struct { const uint8_t *items; int64_t count; } sapper_bytes;

/* ---- Maps ---- */

enum { SAPPER_FLOOR, SAPPER_WALL, SAPPER_BEDROCK };

/* The layers of a map, each of which has a value for every cell. */
enum {
    SAPPER_KINDS,   /* uint8_t: SAPPER_FLOOR, SAPPER_WALL or SAPPER_BEDROCK */
    SAPPER_TERRAIN, /* uint32_t: an index into sapper_rules.terrains */
    SAPPER_COSTS,   /* double, from 0 up: it multiplies the terrain's cost. Infinity and NaN are bedrock */
    /* The kinds again, as uint8_t flags. Clearing one makes floor, and setting a wall leaves bedrock alone. */
    SAPPER_IS_WALL,
    SAPPER_IS_BEDROCK,
    SAPPER_HEIGHTS  /* double, within 1e12 of 0. One that is not finite is bedrock */
};

/* Which edges of each floor join: east and west, north and south, or both. */
enum { SAPPER_NO_WRAP, SAPPER_WRAP_X, SAPPER_WRAP_Y, SAPPER_WRAP_XY };

typedef struct {
    int64_t width, height;
    sapper_bool has_costs; /* they take eight bytes a cell, from when they are first written */
    sapper_bool has_heights; /* likewise */
    int64_t depth, wrap;
} sapper_map_info;

/* Makes a map that is all floor, of terrain 0, cost 1 and height 0. */
sapper_status sapper_map_new(sapper_call *call, int64_t width, int64_t height, sapper_handle *map);

/* Divides the rows into `depth` floors of equal size, and joins edges. A side that wraps has at least
 * 3 cells. It must come before the map's first finder and its first one-way cell. */
sapper_status sapper_map_set_shape(sapper_call *call, sapper_handle map, int64_t depth, int64_t wrap);

sapper_status sapper_map_describe(sapper_call *call, sapper_handle map, sapper_map_info *info);

/* Makes a map equal to another of its size and shape, by editing what differs. So its fields can be repaired. */
sapper_status sapper_map_copy(sapper_call *call, sapper_handle map, sapper_handle source);

/* Read and write a layer: a value for each of the cells or, if that is NULL, for every cell. */
sapper_status sapper_map_get(sapper_call *call, sapper_handle map, int64_t layer, const sapper_points *cells, void *values);
sapper_status sapper_map_set(sapper_call *call, sapper_handle map, int64_t layer, const sapper_points *cells, const void *values);

/* A one-way move between any two cells: stairs, a teleporter or a ferry. */
typedef struct {
    sapper_point start, end;
    double length;      /* which may be 0 */
    int64_t price;
    uint64_t closed_to; /* it shuts out a unit if this shares a bit with sapper_rules.unit */
} sapper_link;
typedef struct { const sapper_link *items; int64_t count; } sapper_links;

sapper_status sapper_map_add_link(sapper_call *call, sapper_handle map, const sapper_link *link);
/* Adds all of some links or, after an error, none. */
sapper_status sapper_map_add_links(sapper_call *call, sapper_handle map, const sapper_links *links);
/* Links each of the cells to all the others, with a length of 1. */
sapper_status sapper_map_add_portal(sapper_call *call, sapper_handle map, const sapper_points *cells);
sapper_status sapper_map_add_portal_of_length(sapper_call *call, sapper_handle map, const sapper_points *cells, double length);
/* Removes one link that is like this in every way. `removed` becomes 1 if there was one, or 0. */
sapper_status sapper_map_remove_link(sapper_call *call, sapper_handle map, const sapper_link *link, int64_t *removed);
/* All the links. A portal of n cells has n(n - 1), so for large ones use the two calls after it. */
sapper_status sapper_map_links(sapper_call *call, sapper_handle map, sapper_links *links);
/* Those that are not a portal's. */
sapper_status sapper_map_single_links(sapper_call *call, sapper_handle map, sapper_links *links);

/* One cell of a portal. The portals are numbered from 0. */
typedef struct {
    sapper_point at;
    int64_t portal;
    double length;
} sapper_portal_cell;
typedef struct { const sapper_portal_cell *items; int64_t count; } sapper_portal_cells;

/* The cells of all the portals, one portal after another. */
sapper_status sapper_map_portals(sapper_call *call, sapper_handle map, sapper_portal_cells *cells);

/* It stops every move from a cell to its neighbour, and not the way back. A thin wall is two. */
typedef struct { sapper_point start, end; } sapper_fence;
typedef struct { const sapper_fence *items; int64_t count; } sapper_fences;

sapper_status sapper_map_add_fences(sapper_call *call, sapper_handle map, const sapper_fences *fences);
/* Fences every side of the cell `start` but that toward `end`, which may lie outside the map or its
 * floor. A cell that is one-way already is turned. `hex` is 0 for squares, or the layout of the hexagons. */
sapper_status sapper_map_add_one_way(sapper_call *call, sapper_handle map, const sapper_fence *way_out, int64_t hex);
/* `removed` becomes how many of the fences were there. */
sapper_status sapper_map_remove_fences(sapper_call *call, sapper_handle map, const sapper_fences *fences, int64_t *removed);
/* All the fences. A map that is saved as the two lists after it keeps cells that can be turned. */
sapper_status sapper_map_fences(sapper_call *call, sapper_handle map, sapper_fences *fences);
/* Those that are not there for a one-way cell alone. */
sapper_status sapper_map_single_fences(sapper_call *call, sapper_handle map, sapper_fences *fences);

/* The arguments of sapper_map_add_one_way. */
typedef struct { sapper_fence way_out; int64_t hex; } sapper_one_way;
typedef struct { const sapper_one_way *items; int64_t count; } sapper_one_ways;

sapper_status sapper_map_one_ways(sapper_call *call, sapper_handle map, sapper_one_ways *cells);

/* ---- Step layers: wind, currents and zones of control ---- */

/* A way that a unit faces, or leaves a cell. North is toward row 0. As a facing, SAPPER_ANY_SIDE
 * lets the first move turn for free. */
enum {
    SAPPER_ANY_SIDE,
    SAPPER_NORTH, SAPPER_NORTH_EAST, SAPPER_EAST, SAPPER_SOUTH_EAST,
    SAPPER_SOUTH, SAPPER_SOUTH_WEST, SAPPER_WEST, SAPPER_NORTH_WEST
};

/* Makes a factor for each cell and side, all 1, for the length of a move that leaves the cell that way.
 * Factors run from 0 up, and infinity and NaN forbid the move. A side takes memory once it is written. */
sapper_status sapper_step_layer_new(sapper_call *call, int64_t width, int64_t height, sapper_handle *layer);

/* Read and write one side, as sapper_map_get and sapper_map_set do costs. To write is to edit, as it is in a map. */
sapper_status sapper_step_layer_get(sapper_call *call, sapper_handle layer, int64_t side, const sapper_points *cells, double *factors);
sapper_status sapper_step_layer_set(sapper_call *call, sapper_handle layer, int64_t side, const sapper_points *cells, const double *factors);

/* ---- Rules and finders ---- */

/* Whether a diagonal may pass walls: both cells beside it must be floor, or one, or neither. */
enum { SAPPER_CUT_NEVER, SAPPER_CUT_ONE, SAPPER_CUT_ALWAYS };

/* Layouts of hexagons: odd or even rows are shifted right, or odd or even columns down. */
enum { SAPPER_ODD_R = 1, SAPPER_EVEN_R, SAPPER_ODD_Q, SAPPER_EVEN_Q };

/* What a terrain number means to one kind of unit. */
typedef struct {
    double cost;         /* the length of a move into the cell, from 0.001 to 1e12 */
    int64_t strength;    /* from 1; it multiplies a wall's break price and break length */
    sapper_bool blocked; /* the cell is bedrock */
    sapper_bool locked;  /* the cell, if it is floor, is a wall: a door that others walk through */
} sapper_terrain;
typedef struct { const sapper_terrain *items; int64_t count; } sapper_terrains;

/* How one kind of unit moves. */
typedef struct {
    int64_t moves;            /* 4 or 8 directions, or 6 for hexagons */
    int64_t cut_corners;      /* with 8 */
    int64_t hex;              /* with 6, their layout; 0 then means SAPPER_ODD_R */
    double diagonal;          /* a diagonal's factor, from 1 to 2, or NaN for the square root of 2 */
    int64_t size;             /* the side of the square that it covers, from its top left cell */
    int64_t break_price;      /* spent on a move into a wall; at 0 it cannot break, but for a break_length */
    double break_length;      /* added to the length of a break */
    int64_t jump_price;       /* spent on a jump over walls; at 0 it cannot jump */
    int64_t jump_span;        /* the most walls that one jump clears */
    sapper_terrains terrains; /* a number past the end has the cost 1 and the strength 1 */
    sapper_handle costs_from; /* a map whose costs it uses, in place of those of the map that it is on */
    sapper_bool mean_cost;    /* a move costs the mean of the cell left and the cell entered */
    uint64_t unit;            /* the kinds that it is of, a bit each; see sapper_link.closed_to */
    double turn_length;       /* added for each notch of a turn: 90, 60 or 45 degrees with 4, 6 or 8 moves */
    double climb_length;      /* times the height that a move gains, added to its length */
    double drop_length;       /* likewise, times the height that it loses */
    double max_climb;         /* the most height that a move may gain: from 0, or infinity */
    double max_drop;          /* and the most that it may lose */
    sapper_bool tobler;       /* slopes multiply lengths, by Tobler's hiking function */
    double run_scale;         /* for that, how far a length of 1 goes on the ground, in the heights' unit */
    sapper_handle steps;      /* a step layer of the map's size, or 0 */
    double cell_width;        /* the factor of a move east or west */
    double cell_height;       /* that of one north or south */
    double vertical;          /* that of one to the floor above or below; at 0 there is none */
    double clearance;         /* how many cells, up to 0.5, a straight line keeps from all that is not floor */
} sapper_rules;

/* Walking on floor, in four directions. */
sapper_rules sapper_default_rules(void);

/* Makes a finder, which searches one map under one set of rules and sees its edits at once. It
 * keeps up to `memory_limit` bytes of scratch memory between searches; 0 means 2 GiB. */
sapper_status sapper_finder_new(sapper_call *call, sapper_handle map, const sapper_rules *rules, int64_t memory_limit, sapper_handle *finder);

/* ---- Routes ---- */

#define SAPPER_UNLIMITED INT64_MAX

/* What a route must keep to. */
typedef struct {
    sapper_budget budget; /* the most that it spends */
    double max_length;
    double within;        /* every cell at most so far from a goal is a goal */
    sapper_points avoid;  /* cells that are bedrock for this call alone */
    int64_t facing;       /* the side that the unit faces before its first move, for turn_length */
    sapper_bool in_sight; /* of the cells `within`, only those whose line to the goal is clear, but for its own cell */
} sapper_terms;

/* No limits. */
sapper_terms sapper_default_terms(void);

enum {
    SAPPER_SHORTEST,  /* the least length and, among those routes, the least spent */
    SAPPER_CHEAPEST,  /* the least spent and, among those routes, the least length */
    SAPPER_CLOSEST,   /* the shortest route to the reachable cell that is nearest a goal */
    SAPPER_TRADEOFFS, /* a route for each point of the curve of length against spent, least spent first */
    SAPPER_REACHABLE  /* no route is returned: the status is the answer */
};

typedef struct {
    sapper_point at;
    int64_t kind;
    int64_t terrain; /* or -1, for that which the cell has */
} sapper_edit;
typedef struct { const sapper_edit *items; int64_t count; } sapper_edits;

typedef struct {
    int64_t question;
    sapper_point start;
    sapper_points goals;     /* reaching any of them counts */
    sapper_terms terms;
    sapper_bool totals_only; /* leave out the steps */
    sapper_edits trial;      /* SAPPER_REACHABLE answers as if these edits had been made */
} sapper_query;

/* The shortest route, with no limits. It needs goals. */
sapper_query sapper_default_query(void);

/* How a step reaches its cell. A jump or a link is listed where it lands. */
enum { SAPPER_START, SAPPER_WALK, SAPPER_BREAK, SAPPER_JUMP, SAPPER_LINK };

typedef struct { int32_t x, y, action; } sapper_step;
typedef struct { const sapper_step *items; int64_t count; } sapper_steps;

typedef struct {
    double length;
    int64_t spent;
    int64_t hex;           /* the layout of the hexagons, or 0 for squares */
    sapper_steps steps;    /* from the start to the goal, both included */
    sapper_points avoided; /* by its query or its field, for sapper_smooth */
    int64_t goal;          /* the number of the one that it reached, from 0. It is -1 if there are several
                            * and it has no steps, or if SAPPER_CLOSEST fell short */
} sapper_route;
typedef struct { const sapper_route *items; int64_t count; } sapper_routes;

/* Answers a query: with one route, unless the question says otherwise. */
sapper_status sapper_search(sapper_call *call, sapper_handle finder, const sapper_query *query, sapper_routes *routes);

/* The same for SAPPER_SHORTEST or SAPPER_CHEAPEST, from whichever of some starts has the best route. They replace the query's own. */
sapper_status sapper_search_from_any(sapper_call *call, sapper_handle finder, const sapper_query *query, const sapper_points *starts, sapper_routes *routes);

/* Why a query has no route, in the order in which they are looked for. */
enum {
    SAPPER_HAS_ROUTE,
    SAPPER_GOAL_AVOIDED,     /* every goal is an avoided cell */
    SAPPER_GOAL_IS_BEDROCK,  /* every goal is bedrock to the unit */
    SAPPER_WAY_AVOIDED,      /* there is a route without the avoided cells */
    SAPPER_TOO_LONG,         /* there is one without the maximum length */
    SAPPER_OVER_BUDGET,      /* there is one with a greater budget */
    SAPPER_UNIT_TOO_LARGE,   /* there is one for a unit of size 1 */
    SAPPER_GOAL_IS_WALL,     /* no goal is floor, and there is a route for a unit that breaks walls */
    SAPPER_WALLS_IN_THE_WAY, /* there is one for such a unit */
    SAPPER_CUT_OFF,          /* no one of those changes gives a route */
    SAPPER_OUT_OF_SIGHT      /* there is one without in_sight; it is looked for after SAPPER_OVER_BUDGET */
};

typedef struct {
    int64_t cause;
    double length;  /* of the shortest route, if that is too long */
    int64_t budget; /* the least that would do; where walls must be broken, at a break price of 1 */
} sapper_diagnosis;

/* Explains SAPPER_NO_ROUTE. It loosens one of the terms at a time, so it may take several searches. */
sapper_status sapper_diagnose(sapper_call *call, sapper_handle finder, const sapper_query *query, sapper_diagnosis *diagnosis);

/* Gives the nearest cell at which the unit stands on floor, and on no cell of `avoid`, which may be NULL. */
sapper_status sapper_snap(sapper_call *call, sapper_handle finder, const sapper_point *cell, const sapper_points *avoid, sapper_point *nearest);

/* Gives one route with only the steps that a unit moving in straight lines needs: the ends, the
 * turns, and where one action gives way to another. */
sapper_status sapper_corners(sapper_call *call, const sapper_route *route, sapper_routes *routes);

/* Gives one route whose walks are straight lines at any angle, each clear and no dearer than what
 * it replaces. They keep off the cells that the route avoided, and off `avoid`, which may be NULL. */
sapper_status sapper_smooth(sapper_call *call, sapper_handle finder, const sapper_route *route, const sapper_points *avoid, sapper_routes *routes);

typedef struct {
    sapper_bool clear; /* the unit can stand on floor in every cell that the line touches, and it crosses no fence */
    sapper_point last; /* the last cell that the line passes through */
} sapper_sight;

/* Follows the straight line between the centres of two cells. `avoid` may be NULL. */
sapper_status sapper_line_of_sight(sapper_call *call, sapper_handle finder, const sapper_point *start, const sapper_point *end, const sapper_points *avoid, sapper_sight *sight);

typedef struct {
    sapper_points starts, goals;
    sapper_terms terms; /* whose `within` must be 0 */
    sapper_bool cheapest;
    int64_t workers;    /* how many threads search; 0 means one for each core */
} sapper_matrix_query;

/* Finds the totals from each start to each goal, and fills two arrays that have a row for each
 * start. With no route the length is infinity, and 0 is spent. */
sapper_status sapper_matrix(sapper_call *call, sapper_handle finder, const sapper_matrix_query *query, double *lengths, int64_t *spent);

/* ---- Batches: many problems in one call ---- */

/* As a number of workers, a thread for each core. In batches and fields 0 means one thread. */
#define SAPPER_ALL_CORES (-1)

typedef struct { const uint32_t *items; int64_t count; } sapper_terrain_numbers;

typedef struct {
    int64_t count;              /* of the problems */
    int64_t first_number;       /* by which messages name the first of them */
    sapper_points starts, goals; /* one for each problem, or one for all */
    sapper_amounts budgets;     /* likewise, or none for that of the terms */
    sapper_terms terms;
    sapper_bool cheapest;
    int64_t workers;
    /* Each of these is empty, or has a layer for each problem, one after another. A problem is then
     * asked on a copy of the finder's map, with those layers in place of its own. */
    sapper_bytes kinds;
    sapper_terrain_numbers terrain;
    sapper_numbers costs, heights;
} sapper_batch;

/* Fills two arrays with each problem's totals, which are infinity and 0 if it has no route. Unless `routes` is NULL, it
 * gets one for each, with no steps where there is none. The workers share the finder's memory limit. */
sapper_status sapper_search_many(sapper_call *call, sapper_handle finder, const sapper_batch *batch, double *lengths, int64_t *spent, sapper_routes *routes);

/* ---- Fields: the answer for every cell, from one search ---- */

typedef struct {
    sapper_points ends;           /* the goals, or the starts */
    sapper_bool from_starts;      /* the routes run from the nearest end, and not to it */
    sapper_terms terms;
    sapper_bool cheapest;
    sapper_bool full_budget_only; /* keep one route for each cell, and none for units that have less to spend */
    sapper_numbers head_starts;   /* none, or a length for each end, which then counts as so much nearer */
    sapper_bool bare_routes;      /* they have no `avoided`, which each would copy; give sapper_smooth the cells yourself */
    sapper_bool skip_no_data;     /* in arrays and lists of a field to goals, a cell whose cost or height is not finite has no route */
    int64_t workers;              /* the threads that may share a large search; the field is the same for any number */
} sapper_field_query;

/* The shortest routes to goals, with no limits. It needs ends. */
sapper_field_query sapper_default_field_query(void);

/* `field` holds 0, and gets a new handle; or it holds a field to overwrite, which saves memory. Bad
 * arguments leave that field as it was. If the search itself fails, it has no answers until the next. */
sapper_status sapper_field_search(sapper_call *call, sapper_handle finder, const sapper_field_query *query, sapper_handle *field);

/* Brings a field up to date with the map's edits. The finder has the map and the rules of the one
 * that made it. The time follows how many lengths change. */
sapper_status sapper_field_repair(sapper_call *call, sapper_handle finder, sapper_handle field);

/* Give a field one more goal, or start, and take one away. It is then stale until it is repaired. Its
 * first ends are numbered from 0, and each new one takes the next; no number changes or is used again.
 * Lengths are measured from the greatest head start that the field has ever had. */
sapper_status sapper_field_add_end(sapper_call *call, sapper_handle field, const sapper_point *cell, double head_start, int64_t *number);
sapper_status sapper_field_remove_end(sapper_call *call, sapper_handle field, int64_t number);

/* In these, `budget` is what the unit has left. At most the field's own budget is used. */

/* Gives the cell's one route. */
sapper_status sapper_field_route(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t budget, int64_t totals_only, sapper_routes *routes);

typedef struct {
    sapper_point at;
    int64_t number;
} sapper_end;

/* Gives the goal that the cell's route reaches, or the start that it leaves. */
sapper_status sapper_field_end_of(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t budget, sapper_end *end);

typedef struct {
    sapper_point to;
    int64_t action; /* SAPPER_START at a goal, where the unit stays */
    int64_t price;
} sapper_move;

/* Gives the move that a unit should make, in a field to goals. A Cheapest field with a maximum length
 * and something to spend has none, since the moves could pass that length; follow its route. */
sapper_status sapper_field_next(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t budget, sapper_move *move);

/* Fills `moves` with that of each of some units. There is a budget for each, or one for all. A unit
 * with no route stays where it is, with the action -1. */
sapper_status sapper_field_next_moves(sapper_call *call, sapper_handle field, const sapper_points *cells, const sapper_amounts *budgets, sapper_move *moves);

/* The same three for units that face some way, in a field to goals; those answer for the field's own
 * facing. A move overwrites its unit's facing with the next. Where turning costs, only these moves
 * together make the shortest route. `facings` has one for each unit, or is NULL for the field's own. */
sapper_status sapper_field_route_facing(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t facing, int64_t budget, int64_t totals_only, sapper_routes *routes);
sapper_status sapper_field_next_facing(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t *facing, int64_t budget, sapper_move *move);
sapper_status sapper_field_next_moves_facing(sapper_call *call, sapper_handle field, const sapper_points *cells, uint8_t *facings, const sapper_amounts *budgets, sapper_move *moves);

typedef struct {
    sapper_move move;
    int64_t facing;     /* after it */
    double length;      /* with any turn */
    double rest_length; /* of the field's route from there, or infinity */
    int64_t rest_spent;
} sapper_legal_move;
typedef struct { const sapper_legal_move *items; int64_t count; } sapper_legal_moves;

/* Lists every move that the rules and the budget allow from a cell, best first, in a field to goals. */
sapper_status sapper_field_legal_moves(sapper_call *call, sapper_handle field, const sapper_point *cell, int64_t facing, int64_t budget, sapper_legal_moves *moves);

/* Fills an array with where each cell's move leads, as y * width + x. A cell with no route stays. */
sapper_status sapper_field_next_cells(sapper_call *call, sapper_handle field, int64_t budget, int32_t *next);

/* Fills arrays with a value for every cell; any may be NULL. A cell with no route has an infinite
 * length, spends 0, and is its own `next`. Only a field to goals has those. */
sapper_status sapper_field_get(sapper_call *call, sapper_handle field, int64_t budget, double *lengths, int64_t *spent, sapper_point *next);

/* The same for so many rows, from one on. */
sapper_status sapper_field_rows(sapper_call *call, sapper_handle field, int64_t budget, int64_t first, int64_t count, double *lengths, int64_t *spent);

/* Fills an array with the number that sapper_field_end_of gives for each cell, or -1. */
sapper_status sapper_field_nearest(sapper_call *call, sapper_handle field, int64_t budget, int32_t *numbers);

/* Where a cell's route goes on toward its goal, or where it came from its start, in columns and
 * rows. The first nine have the numbers of ArcGIS's back-links. */
enum {
    SAPPER_GO_NOWHERE, /* the route ends here */
    SAPPER_GO_EAST, SAPPER_GO_SOUTH_EAST, SAPPER_GO_SOUTH, SAPPER_GO_SOUTH_WEST,
    SAPPER_GO_WEST, SAPPER_GO_NORTH_WEST, SAPPER_GO_NORTH, SAPPER_GO_NORTH_EAST,
    SAPPER_GO_NEXT_FLOOR, SAPPER_GO_PREVIOUS_FLOOR,
    SAPPER_GO_FURTHER, /* by a jump or a link */
    SAPPER_NO_DIRECTION = 255
};

/* Fills an array with one for each cell: the first step of that cell's own route. */
sapper_status sapper_field_directions(sapper_call *call, sapper_handle field, int64_t budget, uint8_t *directions);

/* Lists the cells whose routes are at most so long: a movement range, in a field from a start. */
sapper_status sapper_field_within(sapper_call *call, sapper_handle field, double length, sapper_points *cells);

/* ---- Crowds: units that keep out of each other's way, as docs/crowds.md describes ---- */

/* How a step has left a unit. */
enum {
    SAPPER_UNDERWAY,
    SAPPER_ARRIVED,      /* it is on a goal */
    SAPPER_QUEUED,       /* another holds the cell that it is bound for, and it waits behind that */
    SAPPER_HAS_NO_ROUTE, /* from here, within its budget */
    SAPPER_STANDING_FAST /* it has no field */
};

typedef struct {
    int64_t id;           /* any number that no other unit has */
    sapper_point at;
    sapper_handle field;  /* one to goals, for a unit of size 1; with 0 the unit is never moved */
    sapper_budget budget; /* what it has left; a step lowers it, unless it is SAPPER_UNLIMITED */
    int64_t facing;
    /* A step writes the rest, and never reads them. */
    int64_t action;       /* SAPPER_START if it stayed. After SAPPER_BREAK, make its cell floor */
    int64_t status;
    int64_t stalled;      /* steps since it was last nearer its goal than ever before */
} sapper_unit;

sapper_status sapper_crowd_new(sapper_call *call, sapper_handle map, sapper_handle *crowd);

/* Moves each unit by one move, or leaves it, so that no two collide. Units may come and go between
 * steps, and change their fields. After an error no unit has changed. */
sapper_status sapper_crowd_step(sapper_call *call, sapper_handle crowd, sapper_unit *units, int64_t count);

/* ---- Tasks: a search spread over frames, as docs/changing.md describes ---- */

/* Each of these makes a task of the function that it is named after, and searches nothing yet. Until
 * the task is done or released, any other use of the finder gives SAPPER_BUSY. Releasing a task waits
 * for a slice of it that another thread is running. */
sapper_status sapper_task_search(sapper_call *call, sapper_handle finder, const sapper_query *query, sapper_handle *task);
sapper_status sapper_task_field(sapper_call *call, sapper_handle finder, const sapper_field_query *query, sapper_handle reuse, sapper_handle *task);
sapper_status sapper_task_repair(sapper_call *call, sapper_handle finder, sapper_handle field, sapper_handle *task);

typedef struct {
    sapper_bool done;     /* the task has ended, with the status that is returned */
    int64_t work;         /* in all its slices */
    sapper_routes routes; /* once a search is done */
    sapper_handle field;  /* once a field is made or repaired */
} sapper_progress;

/* Goes on for so much work, or a little more. It does not call should_stop. */
sapper_status sapper_task_run(sapper_call *call, sapper_handle task, int64_t work, sapper_progress *progress);

/* ---- The index: faster queries on a map that seldom changes, with nothing to spend ---- */

enum { SAPPER_NO_METHOD, SAPPER_LANDMARKS, SAPPER_HUB_LABELS };

typedef struct {
    sapper_handle handle;
    int64_t method;
    int64_t bytes;
} sapper_index;

/* Builds an index of a finder's map, under its rules, and makes the finder use it. It keeps at most
 * `memory_limit` bytes, and 0 means 64 for each cell. 0 workers means a thread for each core. */
sapper_status sapper_index_build(sapper_call *call, sapper_handle finder, int64_t memory_limit, int64_t workers, sapper_index *index);

/* Makes a finder share an index that was built under its rules, or use none if that is 0. */
sapper_status sapper_index_use(sapper_call *call, sapper_handle finder, sapper_handle index);

/* Edits never make an answer wrong, but the finder does without its index while any cell is more
 * open, or cheaper, than the index knows. `usable` becomes 1 or 0. */
sapper_status sapper_index_is_usable(sapper_call *call, sapper_handle finder, int64_t *usable);

/* ---- Files and pictures ---- */

typedef struct { const char *const *items; int64_t count; } sapper_names;
typedef struct { const int64_t *items; int64_t count; } sapper_tiles;

/* What one character of a text map, given by its number in Unicode, stands for. */
typedef struct { int64_t character; double cost; } sapper_character_cost;
typedef struct { const sapper_character_cost *items; int64_t count; } sapper_character_costs;
typedef struct { int64_t character, strength; } sapper_character_strength;
typedef struct { const sapper_character_strength *items; int64_t count; } sapper_character_strengths;

/* How a map is read. Begin with it zeroed. docs/formats.md describes each field, as the command's flag
 * of that name. Text is UTF-8, and ends with a zero byte. */
typedef struct {
    const char *floor, *wall, *bedrock; /* characters */
    const char *marks;                  /* characters that are floor, and whose cells are listed */
    sapper_character_costs cost;
    sapper_character_strengths strength;
    sapper_bool weighted;
    sapper_numbers nodata;              /* none, or one */
    int64_t first_line;
    int64_t threshold;
    sapper_bool invert;
    const char *margin;                 /* "floor" or "bedrock" */
    double radius;
    sapper_numbers inflate;             /* none, or a radius and a decay */
    const char *unknown;                /* "floor", "wall" or "bedrock" */
    sapper_names layer, property;
    sapper_tiles tile;
    const char *level;
    sapper_bool heights;                /* the numbers are heights, and not costs */
    int64_t depth;
    const char *wrap;                   /* "x", "y" or "xy" */
    sapper_bool oblong;                 /* allow an ESRI grid of oblong cells, whose cell_height you then give to the rules */
    sapper_bool lattice;
    const char *keepout;                /* a path */
    sapper_bool keep_margin;            /* you bring your own points: a picture's margin is floor, and its spots go by their grey */
} sapper_read_options;

/* Reads a map in any format of docs/formats.md. `options` may be NULL.
 *
 * `details` gets a JSON object of all else that the file said, with no zero byte after it: starts,
 * goals, marks, notes; terrains, hex and cell_height for the rules; indented, which is the hex that a text
 * map's indents suggest; and the world of a ROS map or an ESRI grid, whose resolution is also the rules' run_scale.
 *
 * `messages` is NULL, or is for a program that words advice in its own way. It then gets a JSON list
 * of the notes or, after a failure, of the error, and must be freed in either case. A message is a list
 * of pieces. Each is text, or an object of the options that it names, with null for no value. */
sapper_status sapper_read_map(sapper_call *call, const char *path, const sapper_read_options *options, sapper_handle *map, sapper_bytes *details, sapper_bytes *messages);

/* The same for a program that takes the command's flags for reading, such as "--wall=x", and whose messages
 * should name those. `flags` is NULL, or has NULL after the last. There are three more: "--marks=CHARS",
 * "--oblong", and "--heights" with no file. */
sapper_status sapper_read_file(sapper_call *call, const char *path, const char *const *flags, sapper_handle *map, sapper_bytes *details);

enum { SAPPER_PNG, SAPPER_SVG, SAPPER_GIF };

typedef struct {
    int64_t format;
    sapper_handle map;
    sapper_rules rules;
    sapper_routes routes; /* none, one, or those of a trade-off curve */
    sapper_handle field;  /* unless it is 0, it is drawn as a heat map */
    double resolution;    /* unless it is 0, the side of a cell in metres, in which lengths are labelled */
    sapper_bool preview;  /* keep to about the size of a screen, by merging the cells of a large map */
} sapper_picture;

/* Gives the bytes of an image file. */
sapper_status sapper_draw(sapper_call *call, const sapper_picture *picture, sapper_bytes *image);

#ifdef __cplusplus
}
#endif

#endif
