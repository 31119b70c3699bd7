"""The Finder, and its questions."""

import ctypes
import math
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _structs as c
from ._batch import problems_of, solve
from ._errors import NoRoute
from ._field import Field
from ._layer import Layer
from ._library import Handle, bytes_of, call, call_for_number
from ._map import Map, handle_of
from ._numbers import numbers, place_among, real, whole, workers_of
from ._picture import Scene
from ._points import (
    Cell,
    Point,
    Points,
    cell_of,
    cells_of,
    check_floors,
    is_several,
    list_of,
    point,
    point_list,
    xy_array,
)
from ._results import CAUSES, Batch, Diagnosis, Index, Matrix
from ._route import Curve, Route, call_for_routes
from ._rules import (
    MOST_UNIT_KINDS,
    CutCorners,
    Hex,
    TerrainTable,
    layout_of,
    limit_of,
    merged,
    no_route_message,
    numbers_of,
    terms_of,
    terrains_of,
    with_numbers,
)
from ._sides import Facing
from ._steps import StepLayer

Kind: TypeAlias = Literal["floor", "wall", "bedrock"]

_Expected = TypeVar("_Expected")

_SHORTEST, _CHEAPEST, _CLOSEST, _TRADEOFFS, _REACHABLE = range(5)


class Finder:
    """Searches one map under one unit's rules, and keeps its scratch memory between searches.

    It serves one thread at a time, so give each thread its own; they may share the map. Its pickle has the map and
    the rules, but no index.

    Args:
        grid: The map.
        moves: 4 or 8 directions, or 6 for hexagons. The default is 4, or 6 on a map that has a `hex`.
        cut_corners: Whether a diagonal may pass walls: "never", past "one", or "always".
        hex: Which rows or columns of hexagons are shifted: "odd-r", the default, "even-r", "odd-q" or "even-q".
        diagonal: A diagonal's factor, from 1 to 2, in place of √2.
        size: The side of the square that the unit covers. A point names its top left cell.
        break_price: What a move into a wall spends. At 0 walls cannot be broken, unless there is a `break_length`.
        break_length: What a break adds to the length.
        jump_price: What a jump over walls spends. At 0 they cannot be jumped.
        jump_span: The most walls that one jump clears.
        terrain: What the map's terrain numbers mean: a `Terrain`, or just a cost, by number.
        costs: Its own costs, in place of all the map's, infinite ones too: an array, which is copied, such as
            ``grid.costs * danger``; or the `costs` of another Finder or map, which are shared.
        mean_cost: A move costs the mean of the cell left and the cell entered, as in scikit-image.
        unit: The kinds that the unit is of, a bit each; see `Map.add_link`.
        turn_length: What each notch of a turn adds to the length. A notch is 90°, 60° or 45°, with 4, 6 or 8 moves.
        climb_length: A move adds this times the height that it gains; see the map's `heights`.
        drop_length: Likewise for the height that it loses.
        max_climb: The most height that a move may gain. At 0 the unit cannot climb.
        max_drop: The most that it may lose.
        tobler: Slopes multiply lengths, by Tobler's hiking function. Not with `climb_length` or `drop_length`.
        run_scale: For that, how far a length of 1 goes on the ground, in the unit of the heights. The default is
            the resolution of the map's `world` over `cell_width`, or 1.
        steps: Factors for the ways that each cell is left, which are shared.
        cell_width: The factor of a move to the next column. Not with hexagons or `diagonal`.
        cell_height: That of a move to the next row. The default is 1, or what the map's `world` implies.
        vertical: The factor of a walk or a break to the floor above or below. By default only links join floors.
        clearance: How many cells, up to 0.5, a straight line keeps from all that is not floor: the radius of a round
            body. It bears on `smooth`, `line_of_sight` and `in_sight`.
        memory_limit: A search that needs more bytes raises MemoryError. The default is 2 GiB.

    The questions share these arguments:

    - `start`: A point. `shortest` and `cheapest` also take several, and the route leaves the best.
    - `goal`: A point, or several, of which the route may reach any.
    - `budget`: The most that the route spends. By default there is no limit.
    - `max_length`: Longer routes do not count.
    - `within`: Every cell at most so far from a goal is a goal.
    - `in_sight`: Of those, only the ones whose line to the goal is clear, but for the goal's own cell.
    - `avoid`: Cells that are bedrock for this question alone.
    - `facing`: The way that the unit faces before its first move: "north", which is toward row 0, "north-east"
      and so on. With "any" that move turns for free.
    - `totals_only`: Leave out the points, which saves time.

    Several points may come as a list, an array with a row for each, or a boolean array of the map's shape.
    """

    # These make assigning to a rule an error.
    __slots__ = ("__weakref__", "_costs_from", "_handle", "_map", "_memory_limit", "_scene", "_steps", "_terrain")

    def __init__(
        self,
        grid: Map,
        *,
        moves: int | None = None,
        cut_corners: CutCorners = "never",
        hex: Hex | None = None,
        diagonal: float | None = None,
        size: int = 1,
        break_price: int = 0,
        break_length: float = 0,
        jump_price: int = 0,
        jump_span: int = 1,
        terrain: TerrainTable = (),
        costs: ArrayLike | Layer | None = None,
        mean_cost: bool = False,
        unit: int = 0,
        turn_length: float = 0,
        climb_length: float = 0,
        drop_length: float = 0,
        max_climb: float | None = None,
        max_drop: float | None = None,
        tobler: bool = False,
        run_scale: float | None = None,
        steps: StepLayer | None = None,
        cell_width: float = 1,
        cell_height: float | None = None,
        vertical: float = 0,
        clearance: float = 0,
        memory_limit: int | None = None,
    ) -> None:
        handle_of(grid)
        self._map, self._costs_from, self._steps = grid, _owner_of(costs, grid), steps
        self._terrain, self._memory_limit = merged(grid.legend, terrain), _count(memory_limit, "memory_limit")
        if diagonal is not None and (isinstance(diagonal, bool) or math.isnan(real(diagonal, "diagonal"))):
            raise ValueError(f"diagonal is a factor from 1 to 2, not {diagonal}; moves=8 allows diagonals")
        if grid.hex is not None:
            if moves not in (None, 6) or hex not in (None, grid.hex):
                raise ValueError(f"the map is of hexagons, laid out as {grid.hex}; leave out moves and hex")
            moves, hex = 6, grid.hex
        if moves == 6 and hex is None:
            hex = grid.indented
        if steps is not None:
            check_floors(grid.shape, _expect(steps, StepLayer).shape, "the step layer")
        cell_width = real(cell_width, "cell_width")
        metres_per_length = grid.world.resolution / cell_width if grid.world and cell_width > 0 else 1
        if run_scale is None:
            run_scale = metres_per_length if tobler else 1
        if cell_height is None:
            cell_height = grid.world._sides[1] / grid.world.resolution * cell_width if grid.world else 1
        rules = c.Rules(
            moves=4 if moves is None else whole(moves, "moves"),
            cut_corners=place_among(cut_corners, "cut_corners", ("never", "one", "always")),
            hex=layout_of(hex),
            diagonal=math.nan if diagonal is None else diagonal,
            size=whole(size, "size"),
            break_price=whole(break_price, "break_price"),
            break_length=real(break_length, "break_length"),
            jump_price=whole(jump_price, "jump_price"),
            jump_span=whole(jump_span, "jump_span"),
            terrains=terrains_of(self._terrain),
            mean_cost=bool(mean_cost),
            unit=whole(unit, "unit", 0, MOST_UNIT_KINDS),
            turn_length=real(turn_length, "turn_length"),
            climb_length=real(climb_length, "climb_length"),
            drop_length=real(drop_length, "drop_length"),
            max_climb=limit_of(max_climb, "max_climb"),
            max_drop=limit_of(max_drop, "max_drop"),
            tobler=bool(tobler),
            run_scale=real(run_scale, "run_scale"),
            cell_width=cell_width,
            cell_height=real(cell_height, "cell_height"),
            vertical=real(vertical, "vertical"),
            clearance=real(clearance, "clearance"),
        )
        self._scene = self._scene_under(rules)
        self._handle = _new_handle(self._scene, self._memory_limit)

    def _scene_under(self, rules: c.Rules) -> Scene:
        grid, steps = self._map, None if self._steps is None else self._steps._handle
        return Scene(grid._handle, grid.shape, rules, self._costs_from._handle, steps, grid.world)

    def __repr__(self) -> str:
        return f"<sapper.Finder on a map of shape {self._scene.shape}>"

    @property
    def map(self) -> Map:
        """The map that it searches."""
        return self._map

    @property
    def costs(self) -> Layer:
        """Its own costs, if it was given some."""
        if self._costs_from is self._map:
            raise AttributeError(
                "this Finder has no costs of its own: give it some with costs=, or edit finder.map.costs"
            )
        return self._costs_from.costs

    @costs.setter
    def costs(self, values: ArrayLike) -> None:
        self.costs[...] = values

    def shortest(
        self,
        start: Points,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        totals_only: bool = False,
    ) -> Route:
        """Return the route of least length and, among those, of least spent. Raise `NoRoute` if there is none."""
        terms = self._terms(budget, max_length, within, in_sight, avoid, facing)
        return self._routes(_SHORTEST, start, goal, terms, totals_only)[0]

    def cheapest(
        self,
        start: Points,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        totals_only: bool = False,
    ) -> Route:
        """Return the route of least spent and, among those, of least length. Raise `NoRoute` if there is none."""
        terms = self._terms(budget, max_length, within, in_sight, avoid, facing)
        return self._routes(_CHEAPEST, start, goal, terms, totals_only)[0]

    def closest(
        self,
        start: Point,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        totals_only: bool = False,
    ) -> Route:
        """Return the shortest route to the reachable cell that is nearest a goal. There always is one."""
        terms = self._terms(budget, max_length, within, in_sight, avoid, facing)
        return self._routes(_CLOSEST, start, goal, terms, totals_only)[0]

    def tradeoffs(
        self,
        start: Point,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        totals_only: bool = False,
    ) -> Curve:
        """Return routes of which each spends more than the last, and is shorter. Raise `NoRoute` if there is none."""
        terms = self._terms(budget, max_length, within, in_sight, avoid, facing)
        return Curve(self._routes(_TRADEOFFS, start, goal, terms, totals_only))

    def reachable(
        self,
        start: Point,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        trial: Mapping[Cell, Kind | tuple[Kind, int]] | None = None,
    ) -> bool:
        """Return whether there is a route, on the map as it would be after the trial edits.

        `trial` gives some cells a kind, or a kind and a terrain number: ``{(3, 4): "wall"}``. The map itself is
        left alone.
        """
        query = self._query(_REACHABLE, start, goal, self._terms(budget, max_length, within, in_sight, avoid, facing))
        edits = [self._edit(cell, change) for cell, change in dict(trial or {}).items()]
        query.trial = c.List(b"".join(edits), len(edits))
        try:
            call("sapper_search", self._handle, query, None)
        except NoRoute:
            return False
        return True

    def _edit(self, cell: Point, change: Kind | tuple[Kind, int]) -> bytes:
        kind, terrain = (change[0], whole(change[1], "terrain", 0)) if isinstance(change, tuple) else (change, -1)
        number = place_among(kind, "a trial's kind", ("floor", "wall", "bedrock"))
        return bytes(c.Edit(point(cell, self._scene.shape, "trial"), number, terrain))

    def _terms(
        self,
        budget: float | None,
        max_length: float | None,
        within: float,
        in_sight: bool,
        avoid: Points | None,
        facing: Facing,
    ) -> c.Terms:
        return terms_of(self._scene.shape, budget, max_length, within, in_sight, avoid, facing)

    def _query(self, question: int, start: Point, goal: Points, terms: c.Terms) -> c.Query:
        shape = self._scene.shape
        return c.Query(question, point(start, shape, "start"), point_list(goal, shape, "goal"), terms)

    def _routes(self, question: int, start: Any, goal: Points, terms: c.Terms, totals_only: bool) -> list[Route]:  # noqa: ANN401
        shape, starts = self._scene.shape, None
        if question in (_SHORTEST, _CHEAPEST) and is_several(start):
            xy = xy_array(start, shape, "start")
            if len(xy) == 1:  # as a file's marks often are
                start = cells_of(xy, shape)
            else:
                start, starts = (0,) * len(shape), list_of(xy)
        query = self._query(question, start, goal, terms)
        query.totals_only = bool(totals_only)
        try:
            if starts is None:
                return call_for_routes("sapper_search", self._scene, shape, self._handle, query)
            return call_for_routes("sapper_search_from_any", self._scene, shape, self._handle, query, starts)
        except NoRoute as error:
            cause, origin = str(error).removeprefix("no route"), "any start" if starts else cell_of(query.start, shape)
            raise NoRoute(no_route_message(self._scene.rules, terms, origin) + cause) from None

    def shortest_many(
        self,
        starts: Points,
        goals: Points,
        budget: ArrayLike | None = None,
        *,
        cheapest: bool = False,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        routes: bool = False,
        workers: int | None = 1,
    ) -> Batch:
        """Answer `shortest` from the first start to the first goal, from the second to the second, and so on.

        One start, goal or budget serves for all. With `cheapest` it answers that question. The result has the totals
        and, if `routes` is set, the routes. `workers` threads share the pairs, and None is one for each core.
        """
        shape, terms = self._scene.shape, self._terms(None, max_length, within, in_sight, avoid, facing)
        batch = c.Batch(terms=terms, cheapest=bool(cheapest), workers=workers_of(workers))
        return solve(self._handle, shape, self._scene, batch, problems_of(starts, goals, budget, shape, None), routes)

    def diagnose(
        self,
        start: Point,
        goal: Points,
        budget: float | None = None,
        *,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
    ) -> Diagnosis:
        """Return why there is no route. It loosens one of the terms at a time, so it may take several searches."""
        query = self._query(_SHORTEST, start, goal, self._terms(budget, max_length, within, in_sight, avoid, facing))
        found = c.Diagnosis()
        call("sapper_diagnose", self._handle, query, found)
        return Diagnosis(CAUSES[found.cause], found.length, found.budget)

    def snap(self, cell: Point, *, avoid: Points | None = None) -> Cell:
        """Return the nearest cell at which the unit stands on floor: the cell itself, if it does there.

        It suits an end that lies in a wall. For the nearest cell that can be reached, use `closest`.
        """
        shape, nearest = self._scene.shape, c.Point()
        call("sapper_snap", self._handle, point(cell, shape, "cell"), point_list(avoid, shape, "avoid"), nearest)
        return cell_of(nearest, shape)

    def smooth(self, route: Route) -> Route:
        """Return a route whose points are waypoints, and whose walks are straight lines at any angle.

        Each line is clear, as `line_of_sight` says, keeps off the cells that the route avoided, and costs no
        more than what it replaces. The result is not always the shortest way at any angle.
        """
        given = _expect(route, Route)._struct()
        return call_for_routes("sapper_smooth", self._scene, self._scene.shape, self._handle, given, None)[0]

    def line_of_sight(self, start: Point, end: Point, *, avoid: Points | None = None) -> bool:
        """Return whether the straight line between two cells' centres is clear.

        It is if the unit can stand on floor in every cell that it touches, and it crosses no fence.
        """
        return bool(self._sight(start, end, avoid).clear)

    def cast_ray(self, start: Point, end: Point, *, avoid: Points | None = None) -> Cell:
        """Return the last cell that such a line passes through before it is blocked: its end, if it is clear."""
        return cell_of(self._sight(start, end, avoid).last, self._scene.shape)

    def _sight(self, start: Point, end: Point, avoid: Points | None) -> c.Sight:
        shape, sight = self._scene.shape, c.Sight()
        ends = point(start, shape, "start"), point(end, shape, "end")
        call("sapper_line_of_sight", self._handle, *ends, point_list(avoid, shape, "avoid"), sight)
        return sight

    def matrix(
        self,
        starts: Points,
        goals: Points | None = None,
        budget: float | None = None,
        *,
        cheapest: bool = False,
        max_length: float | None = None,
        avoid: Points | None = None,
        facing: Facing = "any",
        workers: int | None = None,
    ) -> Matrix:
        """Return the totals from each start to each goal, or between all pairs of starts if there are no goals.

        It takes one search for each start, shared among `workers` threads: by default one for each core.
        """
        rows = point_list(starts, self._scene.shape, "start")
        columns = rows if goals is None else point_list(goals, self._scene.shape, "goal")
        terms = self._terms(budget, max_length, 0, False, avoid, facing)
        query = c.MatrixQuery(rows, columns, terms, bool(cheapest), _count(workers, "workers"))
        shape = rows.count, columns.count
        matrix = Matrix(np.empty(shape, np.float64), np.empty(shape, np.int64))
        call("sapper_matrix", self._handle, query, *matrix)
        return matrix

    def field_to(
        self,
        goals: Points,
        budget: float | None = None,
        *,
        cheapest: bool = False,
        max_length: float | None = None,
        within: float = 0,
        in_sight: bool = False,
        avoid: Points | None = None,
        facing: Facing = "any",
        head_starts: ArrayLike | None = None,
        full_budget_only: bool = False,
        reuse: Field | None = None,
        workers: int | None = 1,
    ) -> Field:
        """Return the routes from every cell to the nearest goal.

        Args:
            goals: One point, or several.
            budget: The most that any unit will have to spend.
            cheapest: Answer as `cheapest` does, and not as `shortest`.
            max_length: Longer routes do not count, and only the cells in range are searched.
            within: Every cell at most so far from a goal is a goal.
            in_sight: Of those, only the ones whose line to the goal is clear, but for the goal's own cell.
            avoid: Cells that are bedrock in this field alone.
            facing: The way that a unit faces before its first move. `Field.next_facing` and `Field.route` answer
                for any other too.
            head_starts: A length for each goal, which then counts as so much nearer. The field's lengths are
                measured from the greatest.
            full_budget_only: Every unit has the whole budget. With no limit, that takes far less memory.
            reuse: A field of this shape to overwrite and return, in place of new memory.
            workers: The threads that may share the search of a large field, where None is one for each core. The
                field is the same for any number.
        """
        query = _field_query(False, cheapest, full_budget_only, workers)
        terms = self._terms(budget, max_length, within, in_sight, avoid, facing)
        return self._field(query, goals, head_starts, terms, reuse)

    def field_from(
        self,
        starts: Points,
        budget: float | None = None,
        *,
        cheapest: bool = False,
        max_length: float | None = None,
        avoid: Points | None = None,
        facing: Facing = "any",
        head_starts: ArrayLike | None = None,
        full_budget_only: bool = False,
        reuse: Field | None = None,
        workers: int | None = 1,
    ) -> Field:
        """Return the routes to every cell from the nearest start. The arguments are as in `field_to`."""
        query = _field_query(True, cheapest, full_budget_only, workers)
        return self._field(query, starts, head_starts, self._terms(budget, max_length, 0, False, avoid, facing), reuse)

    def _field(
        self, query: c.FieldQuery, ends: Points, head_starts: ArrayLike | None, terms: c.Terms, reuse: Field | None
    ) -> Field:
        query.ends = point_list(ends, self._scene.shape, "start" if query.from_starts else "goal")
        query.terms = terms
        avoided = bytes_of(terms.avoid, ctypes.sizeof(c.Point))
        if head_starts is not None:
            query.head_starts = list_of(numbers(head_starts, "head_starts").astype(np.float64).ravel())
        number = ctypes.c_uint64(0 if reuse is None else _expect(reuse, Field)._handle.number)
        call("sapper_field_search", self._handle, query, number)
        if reuse is None:
            return Field(Handle(number.value), self._scene, avoided)
        reuse._scene, reuse._avoided = self._scene, avoided
        return reuse

    def repair(self, field: Field) -> None:
        """Bring a field up to date with the edits of the map and of its ends.

        It must have been made under these rules, on this map. The time follows how many lengths change.
        """
        call("sapper_field_repair", self._handle, _expect(field, Field)._handle)

    def build_index(self, *, memory_limit: int | None = None, workers: int | None = None) -> Index:
        """Build an index, and use it. It speeds up the queries on a map that seldom changes, with nothing to spend.

        It never changes a length. By default it keeps at most 64 bytes a cell, and is built on every core.
        """
        built = c.Index()
        call(
            "sapper_index_build", self._handle, _count(memory_limit, "memory_limit"), _count(workers, "workers"), built
        )
        return Index(built)

    def use_index(self, index: Index | None) -> None:
        """Share an index that was built under the same rules, or use none."""
        call("sapper_index_use", self._handle, 0 if index is None else _expect(index, Index)._handle)

    @property
    def index_is_usable(self) -> bool:
        """Whether it has an index, and no cell is now more open or cheaper than that knows."""
        return bool(call_for_number("sapper_index_is_usable", self._handle))

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PICKLED} | {"rules": numbers_of(self._scene.rules)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name in _PICKLED:
            setattr(self, name, state[name])
        self._scene = self._scene_under(with_numbers(state["rules"], self._terrain))
        self._handle = Handle(None, self._scene.shape, partial(_new_handle, self._scene, self._memory_limit))


_PICKLED = ("_map", "_costs_from", "_steps", "_terrain", "_memory_limit")


def _new_handle(scene: Scene, memory_limit: int) -> Handle:
    number = call_for_number("sapper_finder_new", scene.map, scene.current_rules(), memory_limit)
    return Handle(number, scene.shape, partial(_new_handle, scene, memory_limit))


def _field_query(from_starts: bool, cheapest: bool, full_budget_only: bool, workers: int | None) -> c.FieldQuery:
    return c.FieldQuery(
        from_starts=from_starts,
        cheapest=bool(cheapest),
        full_budget_only=bool(full_budget_only),
        bare_routes=True,
        skip_no_data=True,
        workers=workers_of(workers),
    )


def _owner_of(costs: ArrayLike | Layer | None, grid: Map) -> Map:
    """Return the map that holds a Finder's costs."""
    if costs is None:
        return grid
    if isinstance(costs, Layer) and isinstance(costs._owner, Map) and costs._name == "costs" and costs._cells is None:
        check_floors(grid.shape, costs.shape, "the costs")
        return costs._owner
    return Map(costs=costs, shape=grid.shape)


def _count(value: int | None, name: str) -> int:
    """Return a count, for which the library takes 0 as the default."""
    return 0 if value is None else whole(value, name, 1)


def _expect(value: _Expected, wanted: type[_Expected]) -> _Expected:
    if not isinstance(value, wanted):
        raise TypeError(f"a sapper.{wanted.__name__} is needed, not {type(value).__name__}")
    return value
