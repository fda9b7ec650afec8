"""Made-up files in the shapes of real exports, each with the table that it should give.

Every file holds the numbers X and Y, perhaps with gaps. `answers` are the options that a learner
would pick if asked. A file with none must raise no question.
"""

from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

RNG = np.random.default_rng(12)
N = 14
X = RNG.uniform(3, 28, N).round(1).tolist()
Y = RNG.uniform(310, 420, N).round(2).tolist()
WHOLE = RNG.integers(11, 98, N).tolist()
YEARS = list(range(1990, 1990 + N))
DAYS = [date(2024, 3, 10) + timedelta(k) for k in range(N)]
NAMES = [f"{a}{b}" for a in ("Al", "Bo") for b in ("da", "ma", "ri", "sa", "ti", "ve", "no")]
TOWNS = ["Leeds", "New York", "Bath", "San Luis Obispo", "York", "Ely", "Hong Kong"] * 2


@dataclass
class Export:
    text: str
    columns: dict  # by name or by place
    answers: tuple = ()
    encoding: str = "utf-8"


def lines(form, rows=range(N), **columns):
    known = {"x": X, "y": Y, "n": WHOLE, "year": YEARS, "day": DAYS, "name": NAMES, "town": TOWNS}
    known |= columns
    return "".join(form.format(k=k + 1, **{c: v[k] for c, v in known.items()}) + "\n" for k in rows)


def put(values, value, *places):
    return [value if k in places else old for k, old in enumerate(values)]


def german(text):
    return text.translate(str.maketrans(".,", ",."))


BOTH = {"x": X, "y": Y}
SCALE = [1 + n % 7 for n in WHOLE]
GAPPY = put(Y, None, 3, 9)
LICENCE = (
    "# ----------\n# USE OF THESE DATA\n#\n" + "# Free to use, with credit, since 1974.\n" * 45
)
STATION = (
    "Madeupton\nLocation: 407800E 276700N, Lat 52.479 Lon -1.449, 25 metres amsl\n"
    "Estimates have a * after them.\nGaps (over 2 days lost in a month) are shown as  ---.\n"
    "   yyyy  mm   tmax    tmin      af    rain     sun\n"
    "              degC    degC    days      mm   hours\n"
)
SERIES = (
    '"Title","Made-up output, £m"\n"CDID","ZZZZ"\n"Source dataset ID","QQ"\n"PreUnit","£"\n'
    '"Unit","m"\n"Release date","14-02-2024"\n"Next release","28 March 2024"\n"Important notes",\n'
)
SURVEY = (
    "StartDate,Status,ResponseId,Q1,Q2,Q3\n"
    'Start Date,Response Type,Response ID,"Hours,\nin all?",Your mark,Anything else?\n'
    + ",".join(f'"{{""ImportId"":""QID{k}""}}"' for k in range(6))
    + "\n"
    + lines('{day} 10:00:00,IP Address,R_{name}{k},{x},{y},"{say}"', say=["", "Fine,\nthanks"] * 7)
)
MARKS = "Name,x,y\n" + lines("{name},{x},{y}")
SUMS = f"{sum(X):.1f},{sum(Y):.2f}\n"
MEANS = f"{np.mean(X):.2f},{np.mean(Y):.2f}\n"


def grouped(label, on_top=False, statistic=sum):
    text = ""
    for group in (range(4), range(4, 9), range(9, N)):
        x, y = (statistic([values[k] for k in group]) for values in (X, Y))
        parts = [lines("{name},{x},{y}", group), f"{label.format(group[0])},{x:.2f},{y:.2f}\n"]
        text += "".join(parts[::-1] if on_top else parts)
    return text


EXPORTS = {
    "NOAA text, with a declared code": Export(
        LICENCE
        + "# Months with no data are shown as -99.99.\n#\n"
        + "#            decimal     average   trend    #days\n#             date\n"
        + lines("{year}   3    {year}.208  {y:10.2f}  {x:6.2f}     28", y=put(Y, -99.99, 3, 9)),
        {0: YEARS, 3: GAPPY, 4: X},
    ),
    "NOAA text, with names in a comment": Export(
        LICENCE + "# year     mean      unc\n" + lines("  {year} {y:8.2f}     0.12"),
        {"year": YEARS, "mean": Y},
    ),
    "NOAA csv, with codes that are not declared": Export(
        LICENCE
        + "year,month,average,ndays,sdev\n"
        + lines("{year},3,{y},{n},{x}", n=put(WHOLE, -1, *range(5)), x=put(X, -9.99, *range(5))),
        {"average": Y, "sdev": put(X, None, *range(5)), "ndays": put(WHOLE, None, *range(5))},
        ({"missing": [-1, -9.99]},),
    ),
    "NOAA buoy": Export(
        "#YY  MM DD WDIR  WVHT   PRES\n#yr  mo dy degT     m    hPa\n"
        + lines(
            "{year} 01 {k:02}  {n:3} {x:5.2f} {y:6.1f}",
            n=put(put(WHOLE, 999, 2, 5), 99, 0)[:-1] + [350],
            x=put([round(x / 9, 2) for x in X], 99, 1),
            y=put([1000.0 + k for k in range(N)], 9999, 4),
        ),
        {"YY": YEARS, "WDIR": put(put(WHOLE, None, 2, 5), 99, 0)[:-1] + [350]},
        ({"missing": {"WDIR": [999], "WVHT": [99], "PRES": [9999]}},),
    ),
    "NOAA climate at a glance": Export(
        "Made-up Anomalies, January-December\nUnits: Degrees Celsius\nBase Period: 1901-2000\n"
        "Missing: -999\nYear,Value\n" + lines("{year},{y}", y=put(Y, -999, 3, 9)),
        {"Year": YEARS, "Value": GAPPY},
    ),
    "NOAA daily, all quoted": Export(
        '"STATION","NAME","DATE","PRCP","PRCP_ATTRIBUTES","SNOW","TMAX"\n'
        + lines('"USW0001","TOWN, NY US","{day}","{x:6}",",,7,2400",,"{y}"'),
        {"PRCP": X, "TMAX": Y, "DATE": DAYS},
    ),
    "NOAA index, between years and notes": Export(
        " 1990 2003\n"
        + lines(" {year} {x:7.2f} {y:7.2f} {x:7.2f} {x:7.2f}", y=put(Y, -99.99, 3, 9))
        + "  -99.99\n  Made-up index\n from 5 stations\n",
        {0: YEARS, 1: X, 2: GAPPY},
        ({"lines": (2, 15)}, {"missing": [-99.99]}),
    ),
    "GISS csv": Export(
        "Land-Ocean: Made-up Means\nYear,Jan,Feb,J-D\n"
        + lines("{year},-.{n},{x},{y}", y=put(Y, "***", 3, 9)),
        {"Jan": [-n / 100 for n in WHOLE], "Feb": X, "J-D": GAPPY},
    ),
    "GISS csv, with three instruments": Export(
        "".join(f"Anomalies {v} vs. 2007-2016\nYear,x,y\n" + lines("{year},{x},{y}") for v in "AB"),
        BOTH,
        ({"lines": (3, 16)},),
    ),
    "GISS text": Export(
        "        MADE-UP Index in 0.01 degrees Celsius   base period: 1951-1980\n\n"
        "          sources:  A-v4 1880-07/2019 + B v5\n          Notes: ***** = missing\n\n"
        "                   AnnMean\n"
        + "\n".join(
            "Year   Jan     Feb  J-D  Year\n"
            + lines("{year} {x:5} {y:>7} {n:4}  {year}", rows, y=put(Y, "****", 3, 9))
            for rows in (range(6), range(6, N))
        )
        + "Year   Jan     Feb  J-D  Year\n\nDivide by 100 to get degrees.\n\n"
        "Example      --      Table Value :      40\n     change :    0.40 deg-C  or  0.72 deg-F\n",
        {"Year": YEARS, "Jan": X, "Feb": GAPPY},
    ),
    "GISS graph": Export(
        "Made-up Temperature Index (C)\n-----------------\n\nYear No_Smoothing  Lowess(5)\n"
        "----------------------------\n" + lines("{year}     {x:5}     {y:6}"),
        {"No_Smoothing": X, "Lowess(5)": Y},
    ),
    "Met Office station": Export(
        STATION
        + lines("   {year}   1 {x:6}     3.3    ---     85.0    ---", range(5))
        + lines("   {year}   1 {x:6}*    3.3      12 {y:7.1f}    40.2#", range(5, 11))
        + lines("   {year}   1 {x:6}     3.3       0 {y:7.1f}*   50.1#  Provisional", range(11, N)),
        {"yyyy": YEARS, "tmax": X, "sun": [None] * 5 + [40.2] * 6 + [50.1] * 3},
    ),
    "Met Office station, long and closed": Export(
        STATION
        + lines("   {year}   1 {x:6}     3.3    ---     85.0    ---") * 30
        + lines("   {year}   1 {x:6}     3.3       0   120.5*   50.1#  Moved to the new site", [0])
        + "Site closed\n",
        {"tmax": X * 30 + X[:1], "sun": [None] * 30 * N + [50.1]},
    ),
    "Met Office region, with blank cells": Export(
        "Areal values from a made-up 1km grid\nLast updated 01-Mar-2024 09:00\n"
        "year    jan     feb    mar     win     ann\n"
        + lines("{year} {x:6} {y:7.2f} {x:6}    4.20    8.10", range(N - 1))
        + lines("{year} {x:6}                   5.30", [N - 1]),
        {"jan": X, "feb": put(Y, None, N - 1), "win": [4.2] * (N - 1) + [5.3]},
    ),
    "Met Office series, with no name for the years": Export(
        "MONTHLY MEAN MADE-UP TEMPERATURE\n1659-1973 ONE SOURCE (1974)\n\n\n"
        "           JAN     FEB     YEAR\n\n"
        + lines(" {year}   {x:6} {y:7.2f}     9.10", y=put(Y, -99.9, 3, 9)),
        {0: YEARS, "JAN": X, "FEB": GAPPY},
        ({"missing": [-99.9]},),
    ),
    "ONS years": Export(SERIES + lines('"{year}","{y}"'), {0: YEARS, 1: Y}, ({"header": False},)),
    "ONS years, quarters and months": Export(
        SERIES
        + lines('"{year}","{y}"')
        + "".join(f'"{year} Q{q}","{q}0.5"\n' for year in YEARS for q in (1, 2, 3, 4))
        + "".join(f'"{year} {m}","7.5"\n' for year in YEARS for m in ["JAN", "FEB", "MAR"] * 4),
        {0: YEARS, 1: Y},
        ({"header": False}, {"lines": (9, 22)}),
    ),
    "ONS table, with the country on top": Export(
        "Table 1: Made-up counts,,,\nThis sheet has one table.,,,\nCode,Area,x,y\n"
        + f"E92,ENGLAND,{SUMS}"
        + lines("E06{k:02},{name},{x},{y}"),
        BOTH,
    ),
    "ONS table, with marks in brackets": Export(
        "Area,x [note 1],y\n" + lines("{name},{x} [p],{y}", y=put(Y, "[x]", 3, 9)),
        {"x [note 1]": X, "y": GAPPY},
    ),
    "Eurostat tsv": Export(
        "freq,unit,geo\\TIME_PERIOD\t2019 \t2020 \t2021 \n"
        + lines(
            "A,PC,{name}\t{x} {flag}\t{y} \t: ",
            flag=["", "p", "bep", "", "e", "d", ""] * 2,
            y=put(put(Y, ":", 3), ": c", 9),
        ),
        {"2019": X, "2020": GAPPY},
    ),
    "Eurostat sheet": Export(
        "Data extracted on 01/03/2024 10:00:00 from [ESTAT],,,,\nDataset: ,Made up,,,\n"
        "Last updated: ,28/02/2024 23:00,,,\n,,,,\nTime frequency,,Annual,,\n,,,,\n"
        "TIME,2019,,2020,\n"
        + lines("{name},{x},{flag},{y},", flag=["", "p"] * 7, y=put(Y, ":", 3, 9))
        + ",,,,\nSpecial value,,,,\n:,not available,,,\nAvailable flags:,,,,\np,provisional,,,\n",
        {"2019": X, "2020": GAPPY},
    ),
    "Eurostat long csv": Export(
        "DATAFLOW,LAST UPDATE,freq,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
        + lines("ESTAT:ZZ(1.0),21/02/24 23:00:00,A,AT,{year},{y},{flag}", flag=[""] * 13 + ["p"]),
        {"TIME_PERIOD": YEARS, "OBS_VALUE": Y},
    ),
    "World Bank": Export(
        '\ufeff"Data Source","Made-up Indicators",\n\n"Last Updated Date","2024-03-28",\n\n'
        '"Country Name","Country Code","Indicator Name","1960","1961","1962","1963",\n'
        + lines(
            '"{name}, Rep.","AB{k}","GDP (US$)","","{x}","{y}","",',
            x=put(X, "", 0, 13),
            y=put(Y, "", 0, 13),
        ),
        {"1961": put(X, None, 0, 13), "1962": put(Y, None, 0, 13)},
    ),
    "World Bank DataBank": Export(
        "Country Name,Series Code,1990 [YR1990],2000 [YR2000]\n"
        + lines("{name},NY.GDP,{x},{y}", y=put(Y, "..", 3, 9))
        + ",,,\n,,,\nData from database: Made-up Indicators,,,\nLast Updated: 03/28/2024,,,\n",
        {"1990 [YR1990]": X, "2000 [YR2000]": GAPPY},
    ),
    "Fama-French monthly and annual": Export(
        "This file was made from the 202401 database.\nThe bill return is from Made Up, Inc.\n"
        "Gaps are shown by -99.99 or -999.\n\n,x,y\n"
        + lines("{year}07,{x:8.2f},{y:8.2f}", y=put(Y, -99.99, 3, 9))
        + "\n Annual Factors: January-December \n,x,y\n"
        + lines("  {year},{y:8.2f},{x:8.2f}")
        + "\nCopyright 2024 Made Up\n",
        {"x": X, "y": GAPPY, 0: [date(year, 7, 1) for year in YEARS]},
        ({"lines": (6, 19)},),
    ),
    "Fama-French daily, one factor": Export(
        "This file has one factor.  It,,\nis made up, like the rest,,\n,,\n,Mom   ,\n"
        + lines("{day:%Y%m%d},{x:8.2f},")
        + ",,\nCopyright 2024 Made Up,,\n",
        {"Mom": X, 0: DAYS},
    ),
    "Fama-French text": Export(
        "This file was made from the 202401 database.\n\n\n          Mkt-RF     SMB\n"
        + lines("{day:%Y%m%d} {x:7.2f} {y:7.2f}")
        + "\nCopyright 2024 Made Up\n",
        {"Mkt-RF": X, "SMB": Y},
    ),
    "yfinance, one ticker": Export(
        "Price,Close,High,Volume\nTicker,AAA,AAA,AAA\nDate,,,\n" + lines("{day},{x},{y},{n}00"),
        {"Date": DAYS, "Close": X, "High": Y},
    ),
    "yfinance, two tickers": Export(
        "Price,Close,Close,High,High\nTicker,AAA,BBB,AAA,BBB\nDate,,,,\n"
        + lines("{day},{x},{y},{n},{n}"),
        {"Date": DAYS, "Close AAA": X, "Close BBB": Y},
    ),
    "yfinance, grouped by ticker": Export(
        "Ticker,AAA,AAA,AAA,BBB,BBB,BBB\nPrice,Open,High,Low,Open,High,Low\nDate,,,,,,\n"
        + lines("{day},{x},{n},{n},{y},{n},{n}"),
        {"Date": DAYS, "AAA Open": X, "BBB Open": Y},
    ),
    "yfinance history": Export(
        "Date,Open,Close,Dividends\n"
        + lines("{day} 00:00:00+00:00,{x},{y},0.0", y=put(Y, "null", 3, 9)),
        {"Date": DAYS, "Open": X, "Close": GAPPY},
    ),
    "a share site": Export(
        '"Date","Price","Vol.","Change %"\n'
        + lines('"{day:%m/%d/%Y}","1,{y:.2f}","{n}{s}","-{x}%"', s=["K", "M"] * 7),
        {"Date": DAYS, "Change %": [-x for x in X], "Vol.": np.multiply(WHOLE, [1e3, 1e6] * 7)},
    ),
    "Qualtrics": Export(SURVEY, {"Q1": X, "Q2": Y}),
    "Qualtrics, in UTF-16": Export(SURVEY.replace(",", "\t"), {"Q1": X, "Q2": Y}, (), "utf-16"),
    "Qualtrics, with the dates taken out": Export(
        'ResponseId,Q1,Q2\nResponse ID,Hours,Your mark\n"{""ImportId"":""_id""}","{""ImportId"":'
        '""QID1""}","{""ImportId"":""QID2""}"\n' + lines("R_{name},{x},{y}"),
        {"Q1": X, "Q2": Y},
    ),
    "a form, with several ticks in a cell": Export(
        "Timestamp,Which?,How many hours?,Mark\n"
        + lines("{day:%m/%d/%Y} 9:15:02,Bus;Bike;Walk,{x},{y}"),
        {"How many hours?": X, "Mark": Y},
    ),
    "UCI, with no names": Export(
        lines("M,{x},{y},Iris-{name}", y=put(Y, "?", 0, 9)) + "\n", {1: X, 2: put(Y, None, 0, 9)}
    ),
    "UCI, with a line on top": Export(
        "|1x3 Cross validator\n" + lines("{n}, Private, {y}, Never-married, <=50K."),
        {0: WHOLE, 2: Y},
    ),
    "UCI, between spaces": Export(lines(" {x:7.5f}  {y:6.2f}  0  {n}."), {0: X, 1: Y, 3: WHOLE}),
    "UCI, with doubled tabs": Export(
        lines("{x}\t{tab}{y}\t1", tab=put([""] * N, "\t", 4, 8)), {0: X, 1: Y}
    ),
    "UCI, with codes and spare separators": Export(
        "Date;Time;x;y;T;;\n"
        + german(
            lines(
                "{day:%d/%m/%Y};18:00;{x};{y};-{k}.5;;", x=put(X, -200, 3, 9), y=put(Y, -200, 3, 9)
            )
        )
        + ";;;;;;\n" * 3,
        {"x": put(X, None, 3, 9), "y": GAPPY, "Date": DAYS},
        ({"missing": [-200]},),
    ),
    "R write.csv": Export(
        '"","x","y"\n' + lines('"{k}",{x},{y}', y=put(Y, "NA", 3, 9)), {0: X, 1: GAPPY}
    ),
    "R write.csv2": Export('"";"x";"y"\n' + german(lines('"{town}";{x};{y}')), BOTH),
    "R write.table": Export(
        '"x" "y" "town"\n' + lines('"{k}7" {x} {y} "{town}"'), BOTH | {"town": TOWNS}
    ),
    "R write.table, with tabs": Export("x\ty\n" + lines("{name}\t{x}\t{y}"), BOTH),
    "R, as printed": Export(
        "                    x      y\n" + lines("{town:15} {x:5} {y:6.2f}"), BOTH | {0: TOWNS}
    ),
    "NumPy savetxt": Export("# x y\n" + lines("{x:.18e} {y:.18e}"), BOTH),
    "a weather service, with the place on top": Export(
        "latitude,longitude,elevation,timezone\n52.5,13.4,38.0,GMT\n\ntime,x,y\n"
        + lines("{day}T00:00,{x},{y}"),
        BOTH,
    ),
    "a logger": Export(
        '"TOA5","Field","CR1000","1234","Std.32"\n"TIMESTAMP","RECORD","x","y"\n'
        '"TS","RN","degC","mV"\n"","","Avg","Smp"\n'
        + lines('"{day} 00:00:00",{k},{x},{y}', y=put(Y, '"NAN"', 3, 9)),
        {"x": X, "y": GAPPY},
    ),
    "a logger, with one unit that looks like a name": Export(
        '"TIMESTAMP","RECORD","Solar","y"\n"TS","RN","W/m^2","Deg C"\n'
        + lines('"{day} 00:00:00",{k},{x},{y}'),
        {"Solar": X, "y": Y},
    ),
    "a survey, with two codes on a short scale": Export(
        "x,trust\n" + lines("{x},{t}", t=put(put(SCALE, 99, 3, 9), 98, 5)),
        {"trust": put(SCALE, None, 3, 5, 9)},
        ({"missing": [98, 99]},),
    ),
    "prices with a dash for no cents": Export(
        "x;a;b\n" + lines("{k};CHF {w}.-;€ {w},-", w=WHOLE), {"a": WHOLE, "b": WHOLE}
    ),
    "a minus at the end, after a point too": Export(
        "x,y\n1,1200.-\n2,300.\n4,450.-\n7,20.50-\n", {"y": [-1200, 300, -450, -20.5]}
    ),
    "powers of ten, which are no footnotes": Export(
        "x,y\n1,1.10⁶\n2,2.10⁵\n4,3.10⁴\n", {"y": ["1.10⁶", "2.10⁵", "3.10⁴"]}
    ),
    "a second table, under a title over its middle column": Export(
        "name,x,y\n" + lines("{name},{x},{y}") + "\n,Marks,\nname,p,q\nAl,3,4\nBo,5,9\nCy,7,1\n",
        {"y": Y},
        ({"lines": (2, len(Y) + 1)},),
    ),
    "any currency sign": Export(
        "x;a;b\n" + lines("{k};₺{w};{w} ₴", w=WHOLE), {"a": WHOLE, "b": WHOLE}
    ),
    "pasted from a page, with references": Export(
        "x\ty\n" + lines("{x}\t{w}{mark}", w=WHOLE, mark=put([""] * len(WHOLE), "[3][12]", 2)),
        {"y": WHOLE},
    ),
    "settings, above names with one more than the rows have cells": Export(
        "Unit\tVolts\nStep\t0.2\nTime\tVoltage\tComment\n" + lines("{x}\t{y}"),
        {"Voltage": Y},
        ({"header": 3},),
    ),
    "a survey, with three": Export(
        "x,trust\n" + lines("{x},{t}", t=put(put(put(SCALE, 99, 3), 88, 5, 6), 77, 9, 11)),
        {"trust": put(SCALE, None, 3, 5, 6, 9, 11)},
        ({"missing": [77, 88, 99]},),
    ),
    "a dated note and a count, straight above the names": Export(
        "Exported,2024-01-31\nRows,14\nName,y\n" + lines("{name},{y}"), {"y": Y}, ({"header": 3},)
    ),
    "a note with a number, above years as names": Export(
        "Rows,14,\n,,\nName,2015,2016\n" + lines("{name},{x},{y}"), {"2015": X, "2016": Y}
    ),
    "aligned, with a year in its footnote": Export(
        "name      n      x       y\n"
        + lines("{name:7} {n:3} {x:6} {y:7}")
        + "Source: 2020 census\n",
        BOTH,
    ),
    "a count of rows, padded by a spreadsheet": Export(MARKS + "(14 rows),,\n", BOTH),
    "a British bank": Export(
        "Account Name:,Current ****1234\nAccount Balance:,£1200.50\n\n"
        "Date,Type,Paid out,Paid in,Balance\n"
        + lines("{day:%d %b %Y},Card,£{x:.2f},,£{y:.2f}", range(N - 1))
        + lines("{day:%d %b %Y},Credit,,£{x:.2f},£{y:.2f}", [N - 1]),
        {"Date": DAYS, "Paid out": put(X, None, N - 1), "Balance": Y},
        encoding="cp1252",
    ),
    "a German bank": Export(
        '"Konto:";"DE12 / Giro";\n\n"Von:";"01.03.2024";\n"Bis:";"31.03.2024";\n'
        '"Kontostand:";"1.234,56 EUR";\n\n"Buchungstag";"Empfänger";"Betrag (EUR)";\n'
        + lines('"{day:%d.%m.%Y}";"Bäckerei";"-1.{y}";', y=[german(f"{y:.2f}") for y in Y]),
        {"Buchungstag": DAYS, "Betrag (EUR)": [-1000 - y for y in Y]},
        encoding="cp1252",
    ),
    "an American bank": Export(
        'Description,,Summary Amt.\nBeginning balance as of 03/10/2024,,"1,000.00"\n'
        'Total credits,,"250.00"\nTotal debits,,"-90.00"\n\nDate,Description,Amount,Running Bal.\n'
        + lines('{day:%m/%d/%Y},"SHOP #{k}, NY","-{x}","{y}"'),
        {"Amount": [-x for x in X], "Running Bal.": Y},
    ),
    "a bank, with a comma after each row": Export(
        "Details,Date,Amount,Balance,Slip\n" + lines("DEBIT,{day:%m/%d/%Y},{x},{y},,"),
        {"Amount": X, "Balance": Y},
    ),
    "a bank, with a closing line": Export(
        "Date,Details,x,y\n" + lines("{day},Shop,{x},{y}") + ",,,\nClosing balance,,,401.20\n", BOTH
    ),
    "a Chinese wallet": Export(
        "账单明细,,,\n起始时间：[2024-03-10],,,\n共14笔记录,,,\n,,,\n------明细列表------,,,\n"
        "交易时间,交易对方,金额(元),余额\n" + lines("{day} 08:00:00,食堂,¥{x:.2f},{y}"),
        {"金额(元)": X, "余额": Y},
        encoding="gb18030",
    ),
    "marks, with a title and statistics": Export(
        "Class 7B,,\nTeacher:,Ms Made-Up,\n,,\n"
        + MARKS
        + f"Highest,{max(X)},{max(Y)}\nLowest,{min(X)},{min(Y)}\nMoyenne,{MEANS}"
        + f"Median,{np.median(X)},{np.median(Y)}\n",
        BOTH,
    ),
    "marks, with a mean after an empty row": Export(MARKS + ",,\n," + MEANS, BOTH),
    "marks, with a row that we cannot explain": Export(
        MARKS + f"Durchschnitt,{MEANS}Bestanden,12,9\n", BOTH, ({"lines": (2, 15)},)
    ),
    "marks, under two rows of names": Export(
        "Name,Autumn,,Spring,\n,Quiz,Exam,Quiz,Exam\n" + lines("{name},{x},{n},{n},{y}"),
        {"Name": NAMES, "Autumn Quiz": X, "Spring Exam": Y},
    ),
    "marks, by question number": Export(
        "Name,1,2,3,4,5\n" + lines("{name},{x},{y},{n},7,8"), {"1": X, "2": Y}, ({"header": True},)
    ),
    "marks, with a pupil who has none": Export(
        MARKS + "Zed,,\n", {"x": [*X, None], "Name": [*NAMES, "Zed"]}
    ),
    "marks, with notes at the side": Export(
        "Name,x,y,,\n" + lines("{name},{x},{y},,{note}", note=put([""] * N, "Pass mark", 1)), BOTH
    ),
    "marks, in Chinese": Export(
        "七年级期中成绩,,\n姓名,语文,数学\n" + lines("{name},{x},{y}") + "平均分," + MEANS,
        {"语文": X, "数学": Y},
        encoding="gbk",
    ),
    "marks, for two classes": Export(
        MARKS + ",,\nClass 7C,,\n" + MARKS, BOTH, ({"lines": (2, 15)},)
    ),
    "a total in another language": Export(MARKS + "Итого," + SUMS, BOTH),
    "a total under dates": Export(
        "Day,x,y\n" + lines("{day},{x},{y}") + "Yhteensä," + SUMS, BOTH | {"Day": DAYS}
    ),
    "a total beside a rate": Export(
        "Name,x,rate,share\n" + lines("{name},{x},{y},{n}") + f"All,{sum(X):.1f},366.1,51\n",
        {"x": X},
        ({"lines": (2, 15)},),
    ),
    "a total that includes rows not shown": Export(
        MARKS + f"Total,{sum(X) + 40:.1f},{sum(Y) + 900:.2f}\n", BOTH, ({"lines": (2, 15)},)
    ),
    "subtotals in another language": Export(
        "Name,x,y\n" + grouped("{} Ergebnis") + "Gesamt," + SUMS, BOTH
    ),
    "subtotals above their groups": Export(
        "Name,x,y\n" + grouped("Region {}", on_top=True) + "Grand Total," + SUMS, BOTH
    ),
    "a mean for each group": Export("Name,x,y\n" + grouped("{} Average", statistic=np.mean), BOTH),
    "a second table with no gap before it": Export(
        "x,y\n" + lines("{x},{y}") + "u,v\n1,2\n3,5\n", BOTH, ({"lines": (2, 15)},)
    ),
    "a second table of another width": Export(
        "x,y\n" + lines("{x},{y}") + "\na,b,c\n1,2,3\n3,5,6\n4,4,4\n", BOTH, ({"lines": (2, 15)},)
    ),
    "a small table above a wider one": Export(
        "x,y\n" + lines("{x},{y}") + "\na,b,c\n" + lines("{n},{k},{y}") * 3,
        BOTH,
        ({"lines": (2, 15)},),
    ),
    "a second table under other years": Export(
        "land,2010,2011\n"
        + lines("{name},{x},{y}")
        + "\nland,2012,2013\n"
        + lines("{name},{y},{x}"),
        {"2010": X, "2011": Y},
        ({"lines": (2, 15)},),
    ),
    "years as names, latest first": Export(
        "GDP,,\n,2020,2015\n" + lines("{name},{x},{y}"), {"2020": X, "2015": Y}
    ),
    "notes in two columns above the names": Export(
        "Station,Madeupton\nUnits,Millimetres\nYear,Rain\n" + lines("{year},{y}"),
        {"Rain": Y},
        ({"header": 3},),
    ),
    "notes marked with a percent sign": Export(
        "% Made up, for 1850 to 2020\n" * 80
        + " \n"
        + lines("  {year}   {x:6.3f}   {y:6.2f}   NaN"),
        {0: YEARS, 1: X, 2: Y},
    ),
    "notes with a prefix, and a large code": Export(
        "HDR Made-up sea level\nHDR 1 cycle\nHDR* Bad value: 99900.000\nHDR Header_End-----\n"
        + lines("  0  {k:3} {x:9.2f} {y:9.2f}", y=put(Y, 99900, 3, 9)),
        {2: X, 3: GAPPY},
    ),
    "names in the last comment, with commas": Export(
        "# Made up\n\n# STN,YYYYMMDD,   FG,   TG\n\n" + lines("  260,{day:%Y%m%d},     ,  {n:3}"),
        {"STN": [260] * N, "YYYYMMDD": DAYS, "TG": WHOLE},
    ),
    "a code that is declared in a long header": Export(
        "-BEGIN HEADER-\nLocation: Latitude  51.5   Longitude -0.12\nNo data: -999\n-END HEADER-\n"
        "YEAR,x,y\n" + lines("{year},{x},{y}", y=put(Y, -999.0, 3, 9)),
        {"x": X, "y": GAPPY},
    ),
    "years as names, over whole numbers like years": Export(
        "Country,1990,2000,2010\n" + lines("{name},19{n},20{n},21{n}"),
        {"2000": [2000 + n for n in WHOLE]},
    ),
    "an older survey": Export(
        "V1,V8,Q1,Q2\nResponseID,StartDate,Age,Score\n" + lines("R_{name},{day},{x},{y}"),
        {"Q1": X, "Q2": Y},
    ),
    "a bank, with the rent twice": Export(
        "Date,Amount\n" + lines("{day},-{x}") + "2024-04-01,-800\n2024-05-01,-800\n",
        {"Amount": [-x for x in X] + [-800] * 2},
    ),
    "a bank, with no names": Export(
        lines('{day:%d/%m/%Y},MADE UP STORES {n},"-1,{y:.2f}"'),
        {0: DAYS, 2: [-1000 - y for y in Y]},
    ),
    "marks, under the full marks": Export(
        "Name,x,y\nOut of,30,500\n" + lines("{name},{x},{y}"), BOTH, ({"lines": (3, 16)},)
    ),
    "marks, over the highest and lowest": Export(
        MARKS + f"Max,{max(X)},{max(Y)}\nMin,{min(X)},{min(Y)}\n", BOTH, ({"lines": (2, 15)},)
    ),
    "marks, under their mean": Export("Name,x,y\nAverage," + MEANS + lines("{name},{x},{y}"), BOTH),
    "marks, signed and dated": Export(MARKS + ",,\nSigned: a teacher,,\nDate:,2024-03-01,\n", BOTH),
    "Markdown": Export("| x | y |\n|---|---|\n" + lines("| {x} | {y} |"), BOTH),
}
