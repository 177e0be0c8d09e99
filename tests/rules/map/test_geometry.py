"""Hexes, lines and strokes, by their properties."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.map.hexes import around, disc, distance, line
from rules.map.terrain import Stroke, Terrain, Tool, brushed, drawn

quick = settings(max_examples=80, derandomize=True, deadline=None)
hexes = st.tuples(st.integers(0, 99), st.integers(0, 99))
near = st.tuples(st.integers(0, 7), st.integers(0, 7))
strokes = st.builds(
    Stroke, st.sampled_from(Tool), st.none() | st.lists(near, max_size=12), st.sampled_from("ab")
)


@pytest.mark.parametrize(
    ("at", "ring"),
    [
        ((4, 2), {(3, 2), (5, 2), (3, 1), (4, 1), (3, 3), (4, 3)}),
        ((4, 3), {(3, 3), (5, 3), (4, 2), (5, 2), (4, 4), (5, 4)}),
    ],
)
def test_odd_rows_are_shifted_right(at, ring):
    assert around([at]) == ring


@quick
@given(hexes, hexes)
def test_a_distance_is_the_fewest_steps(one, other):
    apart = distance(one, other)
    assert (apart == 0, apart) == (one == other, distance(other, one))
    assert one == other or min(distance(step, other) for step in around([one])) == apart - 1


@quick
@given(hexes, st.integers(0, 6))
def test_a_disc_is_all_within_its_radius(center, radius):
    box = [(center[0] + x, center[1] + y) for x in range(-7, 8) for y in range(-7, 8)]
    assert sorted(disc(center, radius)) == sorted(at for at in box if distance(center, at) <= radius)


@quick
@given(hexes, hexes, st.sampled_from([1, -1]))
def test_a_line_is_a_shortest_way_and_the_same_backwards(start, end, side):
    way = line(start, end, side)
    assert (way[0], way[-1], len(way)) == (start, end, distance(start, end) + 1)
    assert all(way[step + 1] in around([at]) for step, at in enumerate(way[:-1]))
    assert way[::-1] == line(end, start, side)


@quick
@given(near, near, st.lists(near, max_size=10))
def test_sight_goes_both_ways(one, other, walls):
    terrain = drawn(8, 8, [Stroke(Tool.WALL, walls)])
    assert terrain.is_clear(one, other) == terrain.is_clear(other, one)


@quick
@given(st.integers(0, 7), st.integers(0, 7), st.integers(0, 2), st.integers(5, 7))
def test_a_drawn_wall_has_no_gap_to_see_through(west, east, left, right):
    wall = brushed(Terrain(8, 8), [(3, 0), (4, 7)], 0)
    assert not drawn(8, 8, [Stroke(Tool.WALL, wall)]).is_clear((left, west), (right, east))


@quick
@given(st.lists(strokes, max_size=8))
def test_merged_strokes_draw_the_same_and_the_fog_hides_all_under_it(made):
    terrain = drawn(6, 6, made)
    assert drawn(6, 6, terrain.as_strokes()) == terrain
    assert terrain.fog.isdisjoint({*terrain.known.ground, *terrain.known.labels})
    assert all(at in terrain for at in (*terrain.ground, *terrain.labels, *terrain.fog))


def test_the_later_stroke_counts_and_erasing_leaves_the_fog():
    here = [(1, 1)]
    made = [
        Stroke(Tool.WALL, here),
        Stroke(Tool.ROUGH, here),
        Stroke(Tool.LABEL, here, "Pit"),
        Stroke(Tool.FOG, None),
    ]
    assert drawn(3, 3, made).ground == {(1, 1): Tool.ROUGH}
    erased = drawn(3, 3, [*made, Stroke(Tool.ERASE, here), Stroke(Tool.REVEAL, [(0, 0)])])
    assert (erased.ground, erased.labels, len(erased.fog)) == ({}, {}, 8)
