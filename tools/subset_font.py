"""Rebuild the bundled Chinese font: `python -m tools.subset_font NotoSansCJK-Regular.ttc`.

It holds GB 2312's 3,755 common characters, for learners' column names, and every Chinese
character in the catalogues. Debian's fonts-noto-cjk package has the source font.
"""

import argparse

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTCollection

from linreg_helpers.drawing.style import CHINESE_FONT, CHINESE_FONT_FILE
from linreg_helpers.language import LOCALE

COMMON = b"".join(bytes([row, cell]) for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF))
# Latin, Greek, the minus sign, Chinese punctuation, and full-width forms
RANGES = [(0x20, 0x100), (0x391, 0x3CA), (0x2212, 0x2213), (0x3000, 0x3012), (0xFF01, 0xFF5F)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="Noto Sans CJK, as a .ttc collection")
    fonts = TTCollection(parser.parse_args().source, recalcTimestamp=False)
    font = next(f for f in fonts if f["name"].getDebugName(1) == "Noto Sans CJK SC")
    text = COMMON[:-10].decode("gb2312")  # the last row is five characters short
    used = "".join(path.read_text("utf-8") for path in LOCALE.glob("zh/*.po"))
    text += "“”…" + "".join(filter("\u3000".__le__, used))  # ∂ and √ look better in DejaVu Sans
    subsetter = Subsetter(Options(hinting=False, layout_features=[], name_IDs=["*"]))
    subsetter.populate(text=text, unicodes=[code for ends in RANGES for code in range(*ends)])
    subsetter.subset(font)
    for record in font["name"].names:  # so that it is never taken for the whole font
        if record.nameID in (1, 4, 6, 16):
            record.string = CHINESE_FONT
    font.save(CHINESE_FONT_FILE)


if __name__ == "__main__":
    main()
