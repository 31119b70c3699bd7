"""Reading files, and drawing pictures."""

import pickle
import re
import warnings
from xml.etree import ElementTree

import numpy as np
import pytest

import sapper


def test_a_text_map_has_marks_and_a_legend(tmp_path):
    path = tmp_path / "지도.txt"
    path.write_text("S.wG\nT#xT\n")
    grid = sapper.read(path, cost={"w": 5}, strength={"x": 3}, marks="TU")
    assert (grid.starts.tolist(), grid.goals.tolist()) == ([[0, 0]], [[0, 3]])
    assert {mark: cells.tolist() for mark, cells in grid.marks.items()} == {"T": [[1, 0], [1, 3]], "U": []}
    finder = sapper.Finder(grid, break_price=1)
    assert [(route.length, route.spent) for route in finder.tradeoffs(grid.starts[0], grid.goals)] == [(7, 0), (5, 4)]
    assert sapper.Finder(grid, terrain={grid.terrain[0, 2]: 2}).shortest((0, 0), (0, 3)).length == 4


def test_weighted_numbers_become_costs(tmp_path):
    (tmp_path / "raster.csv").write_text("1,2.5,3\n4,5,6\n")
    assert sapper.read(tmp_path / "raster.csv", weighted=True).costs[...].tolist() == [[1, 2.5, 3], [4, 5, 6]]


def test_a_saved_array_is_a_raster(tmp_path):
    np.save(tmp_path / "raster.npy", np.asfortranarray([[1, -1, 1], [0, 2, 4]], ">i2"))
    with pytest.raises(ValueError, match="nodata"):
        sapper.read(tmp_path / "raster.npy", weighted=True)
    grid = sapper.read(tmp_path / "raster.npy", weighted=True, nodata=-1)
    assert sapper.Finder(grid).shortest((0, 0), (0, 2)).length == 7


def test_a_hexagonal_map_implies_its_moves(tmp_path):
    (tmp_path / "map.tmx").write_text(
        '<map orientation="hexagonal" width="3" height="2" staggeraxis="y" staggerindex="odd"><layer name="rocks" '
        'width="3" height="2"><properties><property name="hard" value="true"/></properties>'
        '<data encoding="csv">0,1,0,0,0,0</data></layer></map>'
    )
    grid = pickle.loads(pickle.dumps(sapper.read(tmp_path / "map.tmx", property="hard")))
    assert (grid.hex, sapper.Finder(grid).shortest((0, 0), (0, 2)).length) == ("odd-r", 3)
    with pytest.raises(ValueError, match="hexagons"):
        sapper.Finder(grid, moves=8)


def test_a_ros_map_has_a_world(tmp_path):
    (tmp_path / "room.pgm").write_bytes(b"P5 3 2 255\n" + bytes([254, 0, 254, 254, 254, 254]))
    (tmp_path / "room.yaml").write_text(
        "image: room.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    grid = sapper.read(tmp_path / "room.yaml")
    route = sapper.Finder(grid).shortest(grid.world.cell(-0.9, 2.9), grid.world.cell(0.4, 2.1))
    assert grid.world.centres(route.points).tolist() == [[-0.75, 2.75], [-0.75, 2.25], [-0.25, 2.25], [0.25, 2.25]]
    assert grid.world.centres((-1, -1)).tolist() == [0.25, 2.25]
    with pytest.raises(IndexError, match="outside the map"):
        grid.world.cell(-1.1, 2)
    assert sapper.read(tmp_path / "room.yaml", inflate=(0.5, 0)).costs[1, :].tolist() == [1, 3, 1]


def test_a_file_may_have_floors_and_wrap(tmp_path):
    (tmp_path / "map.txt").write_text("S#.\n###\n###\n#.G\n")
    grid = sapper.read(tmp_path / "map.txt", depth=2, wrap="x")
    assert (grid.shape, grid.wrap, grid.goals.tolist()) == ((2, 2, 3), "x", [[1, 1, 2]])
    assert sapper.Finder(grid).shortest(grid.starts[0], (0, 0, 2)).length == 1
    with pytest.raises(ValueError, match="4 rows do not divide into 3 floors"):
        sapper.read(tmp_path / "map.txt", depth=3)
    with pytest.raises(ValueError, match="`wrap` must be x or xy or y"):
        sapper.read(tmp_path / "map.txt", wrap="z")

    volume = np.arange(1.0, 41).reshape(2, 4, 5)
    np.save(tmp_path / "volume.npy", np.asfortranarray(volume))
    np.testing.assert_array_equal(sapper.read(tmp_path / "volume.npy", weighted=True).costs.copy(), volume)


def test_an_elevation_model_gives_a_finder_its_scale(tmp_path):
    header = "ncols 2\nnrows 2\nxllcorner 100\nyllcorner 200\ndx 10\ndy 40\n"
    (tmp_path / "hill.asc").write_text(header + "-2 0\n6 0\n")
    grid = pickle.loads(pickle.dumps(sapper.read(tmp_path / "hill.asc", heights=True)))
    assert (grid.heights[...].tolist(), grid.world.cell(119, 239)) == ([[-2, 0], [6, 0]], (1, 1))
    assert grid.world.centres((0, 1)).tolist() == [115, 260]
    lengths = sapper.Finder(grid, tobler=True).field_from((0, 0)).lengths() * grid.world.resolution
    slope = np.exp(3.5 * (0.2 + 0.05))
    assert (lengths[0, 1], lengths[1, 0]) == pytest.approx((10 * slope, 40 * slope))
    in_metres = sapper.Finder(grid, tobler=True, cell_width=10, cell_height=40).field_from((0, 0)).lengths()
    assert in_metres == pytest.approx(lengths)
    assert sapper.Finder(grid, cell_height=1).shortest((0, 0), (1, 0)).length == 1


def test_a_picture_shows_the_shape_and_the_heights():
    hills = np.arange(24.0).reshape(2, 3, 4)
    grids = [sapper.Map(shape=(6, 4)), sapper.Map(shape=(2, 3, 4)), sapper.Map(heights=hills)]
    finder = sapper.Finder(sapper.Map(heights=hills, wrap="x"), vertical=1, steps=sapper.StepLayer(hills.shape))
    subjects = [*grids, finder.shortest((0, 0, 0), (1, 0, 3)), finder.field_to((0, 0, 0))]
    del finder
    assert len({subject.draw() for subject in subjects}) == len(subjects)


def test_a_note_is_a_warning(tmp_path):
    (tmp_path / "map.txt").write_text("My first level\n\nS.#\n..G\n")
    with pytest.warns(sapper.MapNote, match="map.txt"):
        assert sapper.read(tmp_path / "map.txt").notes


def test_a_bad_file_raises_an_ordinary_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        sapper.read(tmp_path / "none.txt")
    with pytest.raises(OSError, match=tmp_path.name):
        sapper.read(tmp_path)
    (tmp_path / "map.txt").write_text("..?\n...\n")
    with pytest.raises(ValueError, match=r"column 3: .* with floor='\?'"):
        sapper.read(tmp_path / "map.txt")
    with pytest.raises(ValueError, match="first_line must be from 1"):
        sapper.read(tmp_path / "map.txt", first_line=0)
    with pytest.raises(ValueError, match="`margin` must be bedrock or floor"):
        sapper.read(tmp_path / "map.txt", margin="sea")
    with pytest.raises(ValueError, match="each key of cost is one character"):
        sapper.read(tmp_path / "map.txt", cost={"ab": 2})
    assert sapper.read(tmp_path / "map.txt", floor="?").shape == (2, 3)


@pytest.mark.parametrize(
    ("text", "options"),
    [("..?", {}), ("0,2", {}), ("1,-9999", {"weighted": True}), ("1,nan\n1,1", {}), ("1,-inf", {"weighted": True})],
)
def test_advice_is_python_that_works(tmp_path, text, options):
    (tmp_path / "map.txt").write_text(text)
    with pytest.raises(ValueError, match=r"^(?!.* --)") as refusal:
        sapper.read(tmp_path / "map.txt", **options)
    keywords = re.search(r"(\w+=(True|'.'|-?\d+|float\(.*?\))(, )?)+", str(refusal.value))[0]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", sapper.MapNote)
        assert sapper.read(tmp_path / "map.txt", **options | eval(f"dict({keywords})")).shape[1] >= 2


def test_names_outlive_the_lists_that_held_them(tmp_path):
    layers = "".join(
        f'<layer name="{name}" width="3" height="1"><data encoding="csv">{tiles}</data></layer>'
        for name, tiles in [("rocks", "1,0,0"), ("ferns", "0,1,0"), ("trees", "0,0,1")]
    )
    (tmp_path / "map.tmx").write_text(f'<map orientation="orthogonal" width="3" height="1">{layers}</map>')
    grid = sapper.read(tmp_path / "map.tmx", layer=(name.lower() for name in ["ROCKS", "TREES"]))
    assert grid.walls[...].tolist() == [[True, False, True]]


def test_maps_routes_curves_and_fields_draw_themselves(repository, tmp_path):
    grid = sapper.read(repository / "examples/maps/castle.txt")
    finder, ends = sapper.Finder(grid, break_price=1), (grid.starts[0], grid.goals[0])
    subjects = [grid, finder.shortest(*ends, budget=2), finder.tradeoffs(*ends), finder.field_to(ends[1], budget=0)]
    del finder
    assert len({subject._repr_png_() for subject in subjects}) == len(subjects)
    for subject in subjects:
        assert ElementTree.fromstring(subject.draw("svg")).tag.endswith("svg")
        subject.save(tmp_path / "picture.PNG")
        assert np.ptp(pytest.importorskip("skimage.io").imread(tmp_path / "picture.PNG")) > 0
    assert subjects[1].draw("gif").startswith(b"GIF")
    with pytest.raises(ValueError, match="'png', 'svg', 'gif'"):
        grid.save(tmp_path / "picture.jpg")

    grid.walls[0, 0] = not grid.walls[0, 0]
    sent = pickle.loads(pickle.dumps(subjects[1]))
    assert (subjects[3]._repr_png_(), sent._repr_png_()) == (None, None)
    assert sent.corners().points.tolist() == subjects[1].corners().points.tolist()


def test_a_lattice_and_indented_hexagons(tmp_path):
    (tmp_path / "rails.txt").write_text("+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+\n")
    assert sapper.Finder(sapper.read(tmp_path / "rails.txt", lattice=True)).shortest((0, 0), (0, 1)).length == 3
    (tmp_path / "hexagons.txt").write_text(" . . .\n. . .\n")
    grid = pickle.loads(pickle.dumps(sapper.read(tmp_path / "hexagons.txt")))
    lengths = [sapper.Finder(grid, moves=6, hex=layout).shortest((0, 0), (1, 2)).length for layout in (None, "odd-r")]
    assert lengths == [2, 3]


def test_a_keepout_mask(tmp_path):
    for name, greys in (("room", "255 255 255"), ("mask", "255 0 255")):
        (tmp_path / f"{name}.pgm").write_text(f"P2 3 1 255 {greys}")
        rest = "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
        (tmp_path / f"{name}.yaml").write_text(f"image: {name}.pgm\n{rest}")
    grid = sapper.read(tmp_path / "room.yaml", keepout=tmp_path / "mask.yaml")
    assert grid.bedrock.copy().tolist() == [[False, True, False]]
    with pytest.raises(FileNotFoundError):
        sapper.read(tmp_path / "room.yaml", keepout=tmp_path / "lost.yaml")


def test_spots_stay_beside_points_of_your_own(tmp_path):
    (tmp_path / "doors.ppm").write_text("P3 1 3 1  0 0 1  0 0 0  1 0 0")
    with pytest.warns(sapper.MapNote, match="spots"):
        walls = [sapper.read(tmp_path / "doors.ppm", keep_margin=keep).walls.copy().sum() for keep in (False, True)]
    assert walls == [1, 3]


def test_places_on_the_lines_of_a_grid_go_as_in_gdal(tmp_path):
    (tmp_path / "a.asc").write_text("ncols 2\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n1 2\n3 4\n")
    world = sapper.read(tmp_path / "a.asc").world
    assert [world.cell(100, y) for y in (220, 210, 200)] == [(0, 0), (1, 0), (1, 0)]
    with pytest.raises(IndexError):
        world.cell(100, 221)
