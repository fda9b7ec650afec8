from xml.etree import ElementTree

import pandas as pd
import pytest

from linreg_helpers.own_data.showing import show_table


def test_text_stays_text():
    names = ["cost ($) per $100", "<b>size</b>", r"\(x\)", "long " * 30 + "name"]
    table = show_table(pd.DataFrame([names], columns=names))
    page = ElementTree.fromstring(table._repr_html_())
    assert ["".join(cell.itertext()) for cell in page.iter("td")] == names
    # No formula can open and close inside one run of text.
    assert all(len(text) == 1 for text in page.itertext() if "$" in text or "\\" in text)
    assert all(name in repr(table) for name in names)


@pytest.mark.parametrize(
    ("numbers", "shown"),
    [
        ([3773.298342, 0.000012345678, 181.0], ["3773.3", "1.23457e-05", "181"]),
        ([123456789.4, -2.5e15], ["123456789", "-2500000000000000"]),
        ([1.7e9 + 0.125, 1.7e9 + 0.375], ["1700000000.1", "1700000000.4"]),
        ([0.1 + 0.2, 0.3, None], ["0.3", "0.3", "NaN"]),
    ],
)
def test_numbers_are_short_but_keep_their_differences(numbers, shown):
    table = show_table(pd.DataFrame({"a": numbers}))
    assert [cell.text for cell in ElementTree.fromstring(table._repr_html_()).iter("td")] == shown
    assert repr(table).split()[2::2] == shown


def test_a_long_table_is_cut_short():
    assert len(repr(show_table(pd.DataFrame({"a": range(1000)}))).splitlines()) == 22
