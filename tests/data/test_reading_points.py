"""Points pasted as problem sheets print them."""

import pytest

from perceptron_gui.data.reading import read_table
from perceptron_gui.data.selection import select
from perceptron_gui.data.suggestion import suggest


def rows_of(text):
    table = read_table(text).table
    return [[column.cell(row) for column in table.columns] for row in range(len(table))]


@pytest.mark.parametrize(
    "text",
    [
        "(3,3)+\n(4,3)+\n(1,-1)-",
        "(3, 3) +1\n(4, 3) +1\n(1, −1) −1\n",
        "(3,3)+ (4,3)+ (1,−1)−",
        "(3,3)+, (4,3)+; (1,− 1) − 1.",
        "（３，３）＋　（4，3）＋、（1，－1）－",
        "x1 = (3,3), y1 = +1\nx2 = (4,3), y2 = +1\nx3 = (1,-1), y3 = -1",
        "x₁=(3,3)ᵀ, y₁=1; x₂=(4,3)ᵀ, y₂=1; x₃=(1,-1)ᵀ, y₃=−1",
        "x1=(3,3), x2=(4,3), x3=(1,-1)\ny1=+1, y2=+1, y3=-1",
        "x1=(3,3), x2=(4,3), x3=(1,-1), y = (1, 1, -1)",
        r"$x_1=(3,3)^T, y_1=+1$, $x_2=(4,3)^\top, y_2=+1$, $x_{3}=(1,-1)^{T}, y_3=-1$",
        "T = {((3,3),+1), ((4,3),+1), ((1,-1),-1)}",
        "(3,3,+1) (4,3,+1) (1,-1,-1)",
        "(3,3;+) (4,3;+) (1,-1;-)",
        "[3 3] -> 1\n[4 3] -> 1\n[1 -1] -> 0",
        "[3, 3] +\n[4, 3] +\n[1, -1] -",
        "1. A(3,3): +\n2. B(4,3): +\n3. C(1,-1): -",
        "point\tx\ty\n1\t(3,3)\t+1\n2\t(4,3)\t+1\n3\t(1,-1)\t-1",
        "+ (3,3)\n+ (4,3)\n- (1,-1)",
        "Class +1: (3,3), (4,3)\nClass −1: (1,-1)",
        "Positive examples: (3,3) and (4,3). Negative: (1,-1). Start from w = (0,0).",
        "Of positive and negative points, (3,3) and (4,3) are positive, (1,-1) is negative.",
        "正实例点是x1=(3,3)T，x2=(4,3)T，负实例点是x3=(1,-1)T，试用感知机学习算法求模型。",
        "(3,3) yes\n(4,3) yes\n(1,-1) no",
        "Class B: (3,3), (4,3)\nClass A: (1,-1)",
    ],
)
def test_printed_points_are_read(text):
    table = read_table(text).table
    selected = select(table, suggest(table))
    assert selected.x.tolist() == [[3, 3], [4, 3], [1, -1]]
    assert selected.y.tolist() == [1, 1, -1]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("(1/3,2)+ (.5,1e2)−", [["1/3", "2", "+1"], [".5", "1e2", "-1"]]),
        ("(1,5; 2,5) +\n(3; 4,5) -", [["1.5", "2.5", "+1"], ["3", "4.5", "-1"]]),
        ("(1,2,0)+ (4,5,1)-", [["1", "2", "0", "+1"], ["4", "5", "1", "-1"]]),
        ("(1,2), (3,4)", [["1", "2"], ["3", "4"]]),
        ("(1,1)+\n(2,2)\n(3,3)-", [["1", "1", "+1"], ["2", "2", ""], ["3", "3", "-1"]]),
        ('1,2,"(3, 4)"\n5,6,"(7, 8)"', [["1", "2", "(3, 4)"], ["5", "6", "(7, 8)"]]),
    ],
)
def test_cells_are_as_printed(text, rows):
    assert rows_of(text) == rows
