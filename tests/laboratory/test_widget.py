"""The laboratory's view of awkward tables, without a browser."""

import re

import pytest

from tiza.handlers.widget import answer


def shown(text, **options):
    request = {"name": "laboratory", "id": "lab", "language": "en", "options": {"text": text, **options}}
    return " ".join(re.sub(r"<[^>]*>", " ", answer(request, print)["html"]).split())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a,b,y\n1,2,1\n2,4,3\n3,6,2\n4,8,7", "follows from the others"),
        ("x,y\n5,1\n5,3\n5,2", "A feature is constant"),
        ("x,y\n1,2\n2,5", "as many weights as rows"),
        ("x,y\n1,4\n2,4\n3,4", "The target is constant"),
        ("x,y\n1,2\n2,4\n3,6", "x 2.00000 0 —"),
        ("x,y\n1e90,2e-90\n2e90,5e-90\n3e90,6e-90", "x 2×10⁻¹⁸⁰"),
        ("x;y\n1,5;1.234\n2;2.500\n3;900", "In “y”, “1.234” is read with thousands (1234)."),
        ("Title\nn;x;y\na;1;2%\nb;2;5%\nc;4;6%", "In “y”, 100% is read as 1."),
        ("Title\nx;y\n1;2%\n2;5%\n4;6%", "1 Above the table Title 3 1 2% → 0.02"),
        ("g,y\na,1\nb,4\na,3\nb,8", "g: b against a 4.00000"),
        ("x,y\n1,\n2,3\n,4\n5,x", "Fewer than two rows"),
        ("hello", "A column of numbers is needed"),
    ],
)
def test_it_says_what_is_special(text, said):
    assert said in shown(text)


def test_identifiers_and_nearly_empty_columns_start_unticked():
    text = shown("id,x,rare,y\n1,1,,2\n2,3,7,5\n3,4,,6\n4,9,,7")
    assert re.search(r"Standard error t intercept( \S+){3} x( \S+){3} Data and fit", text)


def test_with_no_features_the_model_is_the_mean():
    assert "intercept 3.00000 1.528 2.0 Data" in shown("x,y\n1,1\n2,2\n3,6", features="")


def test_a_far_point_among_thousands_is_pointed_out():
    text = shown("x,y\n" + "".join(f"{i},{i + 900 * (i == 1234)}\n" for i in range(3000)))
    assert "is on line 1236" in text
    assert "the most extreme among them" in text
