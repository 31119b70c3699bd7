"""The structs of sapper.h, which documents them."""

from ctypes import (
    CFUNCTYPE,
    Structure,
    c_char,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_uint64,
    c_void_p,
    py_object,
)

UNLIMITED = 2**63 - 1

ShouldStop = CFUNCTYPE(c_int32, py_object)


class Call(Structure):
    _fields_ = (("should_stop", ShouldStop), ("data", py_object), ("message", c_char * 1024))


class List(Structure):
    """A list for the library to read. ctypes keeps its bytes for as long as any struct holds it."""

    _fields_ = (("items", c_char_p), ("count", c_int64))


class ReturnedList(Structure):
    """A list in the library's memory."""

    _fields_ = (("items", c_void_p), ("count", c_int64))


class Point(Structure):
    _fields_ = (("x", c_int32), ("y", c_int32))


class MapInfo(Structure):
    _fields_ = (("width", c_int64), ("height", c_int64), ("has_costs", c_int64))


class Link(Structure):
    _fields_ = (("start", Point), ("end", Point), ("length", c_double), ("price", c_int64), ("closed_to", c_uint64))


class PortalCell(Structure):
    _fields_ = (("at", Point), ("portal", c_int64), ("length", c_double))


class Fence(Structure):
    _fields_ = (("start", Point), ("end", Point))


class Terrain(Structure):
    _fields_ = (("cost", c_double), ("strength", c_int64), ("blocked", c_int64), ("locked", c_int64))


class Rules(Structure):
    _fields_ = (
        ("moves", c_int64),
        ("cut_corners", c_int64),
        ("hex", c_int64),
        ("diagonal", c_double),
        ("size", c_int64),
        ("break_price", c_int64),
        ("break_length", c_double),
        ("jump_price", c_int64),
        ("jump_span", c_int64),
        ("terrains", List),
        ("costs_from", c_uint64),
        ("mean_cost", c_int64),
        ("unit", c_uint64),
    )


class Terms(Structure):
    _fields_ = (("budget", c_int64), ("max_length", c_double), ("within", c_double), ("avoid", List))


class Edit(Structure):
    _fields_ = (("at", Point), ("kind", c_int64), ("terrain", c_int64))


class Query(Structure):
    _fields_ = (
        ("question", c_int64),
        ("start", Point),
        ("goals", List),
        ("terms", Terms),
        ("totals_only", c_int64),
        ("trial", List),
    )


class Route(Structure):
    _fields_ = (("length", c_double), ("spent", c_int64), ("hex", c_int64), ("steps", ReturnedList))


class Sight(Structure):
    _fields_ = (("clear", c_int64), ("last", Point))


class MatrixQuery(Structure):
    _fields_ = (("starts", List), ("goals", List), ("terms", Terms), ("cheapest", c_int64), ("workers", c_int64))


class FieldQuery(Structure):
    _fields_ = (
        ("ends", List),
        ("from_starts", c_int64),
        ("terms", Terms),
        ("cheapest", c_int64),
        ("full_budget_only", c_int64),
        ("head_starts", List),
    )


class Move(Structure):
    _fields_ = (("to", Point), ("action", c_int64), ("price", c_int64))


class Index(Structure):
    _fields_ = (("handle", c_uint64), ("method", c_int64), ("bytes", c_int64))


class Picture(Structure):
    _fields_ = (
        ("format", c_int64),
        ("map", c_uint64),
        ("rules", Rules),
        ("routes", List),
        ("field", c_uint64),
        ("resolution", c_double),
    )
