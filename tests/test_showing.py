from xml.etree import ElementTree

import pandas as pd

from linreg_helpers.data.showing import show_table


def test_text_stays_text():
    names = ["cost ($) per $100", "<b>size</b>", r"\(x\)", "long " * 30 + "name"]
    table = show_table(pd.DataFrame([names], columns=names))
    page = ElementTree.fromstring(table._repr_html_())
    assert ["".join(cell.itertext()) for cell in page.iter("td")] == names
    # No formula can open and close inside one run of text.
    assert all(len(text) == 1 for text in page.itertext() if "$" in text or "\\" in text)
    assert all(name in repr(table) for name in names)


def test_a_long_table_is_cut_short():
    assert len(repr(show_table(pd.DataFrame({"a": range(1000)}))).splitlines()) == 22
