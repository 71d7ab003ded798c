"""Arrays in and out, and what is wrong with them."""

import gc

import defilade
import numpy as np
import pytest


def test_points_are_x_y_and_arrays_are_y_x(terrain):
    partition = defilade.Partition(terrain)
    assert terrain.shape == terrain.clearance().shape == (20, 70)
    assert (partition.region_at((60, 5)), partition.region_at((40, 5))) == (2, None)
    assert partition.labels[5, 60] == 2
    assert partition.regions_at([[60, 5], [40, 5], [5, 6]]).tolist() == [2, 0, 1]
    assert partition.region_at(np.array([60, 5])) == partition.region_at([60, 5]) == 2
    assert partition.chokes()[0][1:] == ((40, 2), partition.chokes()[0].ends, 2.0, (1, 2), True)


def test_any_memory_order_gives_the_same(walkable):
    spread = np.zeros((40, 210), dtype=np.uint8)
    spread[::2, ::3] = 7 * walkable
    reversed_twice = walkable[::-1, ::-1].copy()[::-1, ::-1]
    for array in np.asfortranarray(walkable), spread[::2, ::3], reversed_twice, walkable.tolist():
        assert np.array_equal(defilade.Terrain(array).free_cells(), walkable)
    heights = np.arange(1400.0).reshape(70, 20).T
    for array in heights, heights.astype(">f4"), heights.astype(np.int16):
        assert np.array_equal(defilade.Terrain(walkable, heights=array).ground_heights(), heights)


def test_out_is_filled_and_returned_in_any_order(terrain, walkable):
    for order in "CF":
        floats, mask = np.empty((20, 70), np.float32, order), np.ones((20, 70), bool, order)
        assert terrain.clearance(out=floats) is floats and terrain.free_cells(out=mask) is mask
        assert np.array_equal(floats, terrain.clearance()) and np.array_equal(mask, walkable)


def test_labels_are_not_copied_and_outlive_their_owner(terrain):
    partition = defilade.Partition(terrain)
    labels = partition.labels
    assert np.shares_memory(labels, partition.labels) and not labels.flags.writeable
    del partition
    gc.collect()
    assert labels.max() == 2


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda t: defilade.Terrain(np.ones((3, 3))), TypeError, "dtype float64"),
        (lambda t: defilade.Terrain(np.ones(3, bool)), ValueError, "two dimensions"),
        (lambda t: defilade.Terrain(np.ones((0, 3), bool)), ValueError, "not supported"),
        (lambda t: defilade.Terrain([[1, 1]], heights=[[1], [1]]), ValueError, r"be \[1, 2\]"),
        (lambda t: defilade.Terrain([[1]], heights=[[np.nan]]), ValueError, "NaN"),
        (lambda t: t.clearance(out=np.empty((20, 70))), TypeError, "float32"),
        (lambda t: t.clearance(out=np.empty((70, 20), "f4")), ValueError, "rows, then columns"),
        (lambda t: t.clearance(out=np.broadcast_to(np.float32(0), (20, 70))), ValueError, "writ"),
        (lambda t: defilade.Partition(t).region_at((5, 60)), ValueError, "5,60 is outside"),
        (lambda t: defilade.Partition(t).region_at((1.5, 2)), TypeError, "whole numbers"),
        (lambda t: defilade.Partition(t, ratio=1), TypeError, "merge_ratio"),
        (lambda t: defilade.Partition(t, preset="moba"), ValueError, "rts"),
        (lambda t: defilade.Sight(t).sees_each([[1, 2, 3]]), ValueError, "4 columns"),
        (lambda t: defilade.Sight(t).sees_each([[0, 0, 2**40, 0]]), ValueError, "outside"),
        (lambda t: defilade.RouteMap(t).find((40, 9), (1, 1)), ValueError, "nearest walkable"),
        (lambda t: defilade.Analysis(t).watch_posts(0), ValueError, "no choke 0"),
        (lambda t: defilade.Terrain.from_bytes(t.to_bytes()[:40]), ValueError, "."),
        (lambda t: defilade.read_level("no such level.map"), FileNotFoundError, "no such level"),
        (lambda t: defilade.bake([([[0, 0, 0]], [[0, 1, -1]], "walk-on")]), ValueError, "."),
    ],
)
def test_bad_input_raises_an_ordinary_error_with_the_cause(terrain, call, error, cause):
    with pytest.raises(error, match=cause):
        call(terrain)
