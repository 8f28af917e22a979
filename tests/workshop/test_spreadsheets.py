"""Warbands and players' lists, from workbooks and from CSV files as people type them."""

import io
import unicodedata

import openpyxl
import pytest
from odf import opendocument, table, text

from commandos.club.entries import read_players
from commandos.core.errors import BadFile
from commandos.core.saves import file_name

HEADINGS = ["Name", "M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Points"]


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(**sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [""]:
                kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
                line.addElement(cell := table.TableCell(**kind))
                cell.addElement(text.P(text=str(value)))
    book.write(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def players(tmp_path):
    def read(content, name="a.csv"):
        (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_players(path)

    return read


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_warband_from_the_sheet_that_has_its_headings(book, imported):
    rows = [["My band"], [], HEADINGS, ["Éloi", 4, 5, 3, 3, 3, 1, 3, 1, 8, 35.0], ["Total", *[""] * 9, 35]]
    roster, said = imported(book(Notes=[["To paint"]], Band=rows), f"band.{book.__name__}")
    assert [(str(each.name), each.stats.ws, each.points) for each in roster.profiles] == [("Éloi", 5, 35)]
    assert all(words in said for words in ("headings: My band", "footers: Total", "sheets: Notes"))


@pytest.mark.parametrize("book", [xlsx, ods])
def test_players_from_a_workbook_and_its_faults_by_row(book, players):
    rows = [[], ["Prénom", "Nom", "Club"], ["Zoé", "Dupré", "Nord"]]
    assert [(each.name, each.club) for each in players(book(A=rows)).players] == [("Zoé Dupré", "Nord")]
    with pytest.raises(BadFile, match=r"a\.xlsx:4: .*already entered"):
        players(book(A=[*rows, rows[-1]]), "a.xlsx")


@pytest.mark.parametrize("far", ["XFD1048576", "Z100000"])
def test_a_vast_sheet_is_refused(far, players):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[far] = "name", "x"
    book.save(file := io.BytesIO())
    with pytest.raises(BadFile, match=r"over 1.?000.?000 cells"):
        players(file.getvalue())


@pytest.mark.parametrize(
    "harm", [lambda data: data[:300] + bytes(300) + data[600:], lambda _data: b"\xd0\xcf\x11\xe0" + bytes(600)]
)
def test_a_damaged_workbook_is_named_as_such(harm, players):
    with pytest.raises(BadFile, match="damaged, or has a password"):
        players(harm(xlsx(A=[["name"], ["Ada"]])), "a.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        "First Name,Last Name,Club\nAda,Roe,North\nBen,Poe,South\n",
        "Name,Surname,Club\nAda,Roe,North\nBen,Poe,South\n",
        "Nom;Prénom;Pseudo\nRoe;Ada;Fox\nPoe;Ben;\n",
        "Nom;Club\nAda Roe;Nord\nBen Poe;Total\n;\nTotal inscrits : 2;\n",
        "Player\nAda Roe\nBen Poe\n2 players\n\nPrinted on 3 May 2026\n",
        "Player,Club\nAda Roe,North\n\nBen Poe,\n",
        'name,notes\nAda Roe,"Comes late,\nby train"\nBen Poe,\n',
    ],
    ids=range(7),
)
def test_names_and_footers(content, players):
    assert [each.name for each in players(content).players] == ["Ada Roe", "Ben Poe"]


def test_excel_for_mac(players):
    listed = players("Nom;Prénom;Club\rDupré;Zoé;Nord\rLefèvre;Loïc;Sud\r".encode("mac-roman"))
    assert [each.name for each in listed.players] == ["Zoé Dupré", "Loïc Lefèvre"]


def test_an_army_is_kept_and_gives_a_side_to_one_who_has_none(players):
    listed = players("name,army,side\nAda,Minas Morgul,\nBen,Riders of Rohan,\nCy,Mordor,good\nDi,Mine,\n")
    assert [(each.army, each.side) for each in listed.players] == [
        ("Minas Morgul", "evil"),
        ("Riders of Rohan", "good"),
        ("Mordor", "good"),
        ("Mine", None),
    ]
    assert listed.remarks == ["Sides guessed from the armies: Ada (Minas Morgul → Evil), Ben (Riders of Rohan → Good)"]


def test_no_row_or_column_vanishes_without_a_word(players):
    remarks = players("Spring cup\nname,nickname,paid,\nAda,Fox,yes,late\nTotal,1\n").remarks
    assert [each.partition(": ")[2] for each in remarks] == ["paid, nickname", "4", "Spring cup", "Total"]


@pytest.mark.parametrize("rest", ["Cy,East\nDi,East\n", 'Cy,East\nDi,East"\n', 'Cy,"East"\n'])
def test_an_open_quote_is_named_with_its_line(rest, players):
    with pytest.raises(BadFile, match=r"a\.csv:3: A quote is not closed"):
        players(f'name,club\nAda,North\nBen,"South\n{rest}')


@pytest.mark.parametrize(
    ("written", "points"),
    [
        ("1,000", 1000),
        ("1 000", 1000),
        ("1.000", 1000),
        ("1,000.4", 1000),
        ("35 gc", 35),
        ("1.250E+03", 1250),
        ("12,4", 12),
    ],
)
def test_a_price_as_people_write_it(written, points, imported):
    roster, _said = imported(f"{';'.join(HEADINGS)}\nGiant;6;3;3;6;5;6;3;5;10;{written}\n", "band.csv")
    assert roster.profiles[0].points == points


def test_an_empty_cell_takes_a_mans_value_and_is_reported(imported):
    roster, said = imported(f"{';'.join(HEADINGS)}\nCaptain;;4;-;3;3;1;4;;8;\n", "band.csv")
    stats = roster.profiles[0].stats
    assert (stats.m, stats.bs, stats.a) == (4, 0, 1)
    assert "Captain M “” → 4, Captain A “” → 1\n" in said and "Captain Points → 0" in said


def test_headings_spelt_in_full(imported):
    headings = (
        "Name,Movement,Weapon Skill,Ballistic Skill,Strength,Toughness,Wounds,Initiative,Attacks,Leadership,Rules"
    )
    [profile] = imported(f"{headings}\nWatchman,4,5,2,3,3,1,3,1,7,Causes fear\n", "band.csv")[0].profiles
    assert (profile.stats.ws, profile.stats.bs, profile.stats.ld, profile.traits) == (5, 2, 7, ("fear",))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (unicodedata.normalize("NFD", "Été"), "Été"),
        ("../a:b?", "a b"),
        ("CON", "CON_"),
        ("auto-00000001", "auto-00000001_"),
    ],
)
def test_a_file_name_that_every_system_takes(typed, name):
    assert file_name(typed) == name
