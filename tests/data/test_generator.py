import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from perceptron_gui.data.generator import Recipe, Shape, blank_table, generate
from perceptron_gui.errors import Cancelled, InputError


def points(**recipe):
    first, second, label = generate(Recipe(**recipe)).columns
    return np.column_stack([first.numbers, second.numbers]), label.numbers


def widest_margin(x, y):
    """Half the widest gap between the classes, by trying directions ever more finely."""
    angles = np.linspace(0, 2 * np.pi, 2001)
    for _round in range(3):
        across = x @ [np.cos(angles), np.sin(angles)]
        gaps = across[y > 0].min(axis=0) - across[y < 0].max(axis=0)
        angles = angles[gaps.argmax()] + np.linspace(-1, 1, 2001) * (angles[1] - angles[0])
    return gaps.max() / 2


@given(st.integers(4, 200), st.sampled_from([0, 0.001, 0.05, 0.5, 5]), st.integers(0, 2**31 - 1))
def test_the_rounded_points_have_the_margin_asked_for(size, margin, seed):
    x, y = points(size=size, margin=margin, seed=seed)
    assert np.array_equal(x, x.round(2))
    assert len(y) == size
    assert abs(y.sum()) <= 1
    assert margin < widest_margin(x, y) < margin + 0.02


@pytest.mark.parametrize("seed", range(5))
def test_no_line_through_the_origin_separates_them(seed):
    x, y = points(size=300, seed=seed)
    assert not linprog([0, 0], -y[:, None] * x, -np.ones(len(y)), bounds=(None, None)).success


@pytest.mark.parametrize(("size", "noise", "flipped"), [(100, 0.07, 7), (150_000, 0.1, 15_000)])
def test_noise_flips_that_share_and_moves_no_point(size, noise, flipped):
    (x, y), (noisy_x, noisy_y) = points(size=size), points(size=size, noise=noise)
    assert np.array_equal(x, noisy_x)
    assert np.sum(y != noisy_y) == flipped


@pytest.mark.parametrize("shape", Shape)
def test_noise_changes_only_labels_in_any_shape(shape):
    (x, y), (noisy_x, noisy_y) = points(shape=shape), points(shape=shape, noise=0.1)
    assert np.array_equal(x, noisy_x)
    assert (np.sum(y != noisy_y), set(noisy_y)) == (10, set(y))


def test_points_stray_from_their_circle_by_the_spread():
    x, y = points(shape=Shape.CIRCLES, size=4000, spread=0.1)
    strays = np.hypot(*x.T) - np.where(y > 0, 1, 2.5)
    assert (strays.mean(), strays.std()) == pytest.approx((0, 0.1), abs=0.01)


def test_the_seed_decides_the_points():
    assert generate(Recipe(seed=3)).same_as(generate(Recipe(seed=3)))
    assert not generate(Recipe(seed=3)).same_as(generate(Recipe(seed=4)))


def test_generated_and_blank_tables_look_like_the_books():
    table = generate(Recipe())
    assert table.column_names == blank_table().column_names == ("x⁽¹⁾", "x⁽²⁾", "y")
    assert set(table.columns[2].cells(0, 100)) == {"−1", "+1"}
    assert len(blank_table()) == 0


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ({"size": 3}, "number of points"),
        ({"size": 5_000_001}, "number of points"),
        ({"margin": -1}, "margin"),
        ({"margin": float("nan")}, "margin"),
        ({"noise": 0.6}, "flipped"),
        ({"spread": -1}, "spread"),
        ({"shape": Shape.BLOBS, "blobs": 51}, "blobs"),
        ({"shape": Shape.BLOBS, "blobs": 5, "size": 4}, "blobs"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_recipe_is_explained(recipe, words):
    with pytest.raises(InputError, match=words):
        Recipe(**recipe)


def test_it_can_be_cancelled_midway():
    def cancel(share):
        if share > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        generate(Recipe(size=200_000), cancel)
