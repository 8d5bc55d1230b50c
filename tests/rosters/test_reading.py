import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.core.refusals import Invalid, Refusal, TooLarge
from tournaments.rosters import limits
from tournaments.rosters.reading import read_roster

CLEAN = "Name,Username,Seed\nZoë Müller,zoe,2\nJosé Peña,,1\nAnn O'Neil,,\n"
PLAYERS = [("Zoë Müller", "zoe", 2), ("José Peña", "", 1), ("Ann O'Neil", "", None)]
CELLS = [["Name", "Username", "Seed"], ["Zoë Müller", "zoe", 2.0], ["José Peña", None, 1], ["Ann O'Neil"]]


def players(source, **options):
    return [(line.name, line.username, line.seed) for line in read_roster(source, **options).lines]


def names(source, **options):
    return [line.name for line in read_roster(source, **options).lines]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def with_first_sheet(change, method=zipfile.ZIP_DEFLATED):
    source = zipfile.ZipFile(io.BytesIO(workbook(Players=CELLS)))
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if "sheet1" in name else source.read(name))
    return data.getvalue()


SAME_ROSTER = {
    "pasted": CLEAN,
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "separator hint": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-be"),
    "Windows": ("Inscripción, España\n" + CLEAN).replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "MS-DOS": CLEAN.encode("cp850") + b"\x1a",
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "header case": CLEAN.replace("Name,Username", "FULL_NAME, user name "),
    "blank rows": "\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title": "Club night, 3 May\n\n" + CLEAN,
    "title that looks like a header": "Players\nMay\n" + CLEAN,
    "title over semicolons": "Club night, May, 2026\n" + CLEAN.replace(",", ";"),
    "repeated header and total": CLEAN + "Name,Username,Seed\nTotal,,3\n",
    "odd spaces": CLEAN.replace(" ", "\u00a0 \u200b"),
    "workbook": workbook(Players=CELLS),
    "workbook with title and margin": workbook(
        Players=[["Club night"], [], *([None, *row] for row in CELLS)]
    ),
    "workbook with a cover": workbook(Cover=[["Welcome"]], Empty=[], Players=CELLS),
}


@pytest.mark.parametrize("kind", SAME_ROSTER)
def test_untidy_files_read_like_a_clean_one(kind):
    assert players(SAME_ROSTER[kind]) == PLAYERS


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("cp1252", ["Søren Kjær", "François Lefèvre", "João Gonçalves"]),
        ("cp1252", ["René", "Françoise Hébert", "Benoît Lemaître"]),
        ("cp1252", ["Seán O’Brien", "Jürgen Weiß", "Anna Schäfer"]),
        ("cp1250", ["Łukasz Wiśniewski"]),
        ("cp1250", ["Jiří Dvořák", "Tomáš Černý", "Věra Šťastná"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağlar Öztürk", "Barış Aydın"]),
        ("cp1251", ["Иван Петров", "Ольга Смирнова"]),
        ("cp1253", ["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"]),
    ],
)
def test_windows_encodings_are_told_apart_and_the_guess_is_reported(encoding, expected):
    roster = read_roster("\n".join(expected).encode(encoding))
    assert [line.name for line in roster.lines] == expected
    assert encoding.removeprefix("cp") in roster.notes[0]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "José Peña"),
        ("cp1252", "Seán O’Brien"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1254", "Ayşe Yılmaz"),
    ],
)
def test_one_name_is_too_little_to_be_sure_by_so_the_guess_is_shown_and_can_be_changed(encoding, name):
    guess = read_roster(name.encode(encoding))
    assert guess.lines[0].name.split()[-1] in guess.notes[0]
    assert (
        names(name.encode(encoding), encoding=encoding) == names(name.encode(), encoding=encoding) == [name]
    )


def test_an_encoding_can_be_chosen():
    assert names("דוד כהן".encode("cp1255"), encoding="cp1255") == ["דוד כהן"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Chen\nCy Diaz",
        "  Ann Lee,\n\nBo Chen,\nCy Diaz",
        "1. Ann Lee\n2) Bo Chen\n• Cy Diaz",
        "Ann Lee, Bo Chen, Cy Diaz",
        "1\tAnn Lee\t1650\n2\tBo Chen\t1500\n3\tCy Diaz\t",
        "Ann Lee,ann@example.org\nBo Chen,\nCy Diaz,cy@example.org",
        'Tonight\nPlayers:\n"Ann Lee"\nBo Chen\nCy Diaz',
        "Last name, First name\nLee, Ann\nChen, Bo\nDiaz, Cy",
        "Name;Vorname\nLee;Ann\nChen;Bo\nDiaz;Cy",
    ],
)
def test_pasted_lists(text):
    assert names(text) == ["Ann Lee", "Bo Chen", "Cy Diaz"]


def test_commas_can_belong_to_a_name():
    assert names("Name\nLee, Ann\nChen, Bo") == ["Ann Lee", "Bo Chen"]
    assert names("Al Ray, Jr.\nBo Chen") == ["Al Ray, Jr.", "Bo Chen"]


def test_what_is_skipped_is_reported_and_rows_keep_their_numbers():
    roster = read_roster("Club night\n\nName,Club\nAnn,North\n\nBo,South")
    assert [line.row for line in roster.lines] == [4, 6]
    assert roster.notes == (
        "Columns not used: Club.",
        "Row 1 (“Club night”) is above the header and was skipped.",
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Lee;Ann\nChen;Bo", "Row 1 .* no header says which is the name"),
        ("Al Ray\nKit Fox\nAnn Lee, Bo Chen, Cy Diaz", "Row 3 has several names"),
        ("Name,Player\nAnn,Bo", "Row 1 has both “Name” and “Player”"),
        ("Name,Seed\nAnn,first\n,2", "Row 2 has the seed “first”.* Row 3 has no name"),
        ("Name,Seed\nAnn,1.000", "Row 2 has the seed"),
        ("Name,Club\nLee, Ann,North", "Row 2 has more cells than the header"),
        ('Name,Club\nAnn,"North\nBo,South', "Row 2 opens a quotation mark"),
        ("Ann\n" + "B" * 101, "Row 2 has a name longer than"),
        ("Ann\n#REF!", "Row 2 has the spreadsheet error"),
        ("Ann\n1650", "Row 2 has “1650”"),
        ("Name\n\n", "no names"),
        (b"", "no names"),
        ("Ann\0", "not a list of names"),
        ("Ann\ud800", "not a list of names"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a list of names"),
        (b"%PDF-1.4", "a document"),
        (b"\xd0\xcf\x11\xe0 and so on", "old .xls"),
        (b"PK\x03\x04 cut short", "not a readable workbook"),
    ],
)
def test_a_refusal_names_its_row_and_cause(source, cause):
    with pytest.raises(Invalid, match=cause):
        read_roster(source)


def test_two_likely_sheets_need_a_choice():
    data = workbook(Open=CELLS, Juniors=[["Name"], ["Kit"]])
    with pytest.raises(Invalid, match="Name one of: Open, Juniors"):
        read_roster(data)
    assert names(data, sheet="juniors") == ["Kit"]


def test_the_largest_roster_is_read_and_one_more_is_not():
    full = "".join(f"Player {number}\n" for number in range(limits.MAX_PLAYERS))
    assert len(names(full)) == limits.MAX_PLAYERS
    with pytest.raises(TooLarge, match="4,096 players"):
        read_roster(full + "Ann")


OVERSIZED = {
    "1 MB": lambda: b"a" * (limits.MAX_BYTES + 1),
    "20,000 rows": lambda: with_first_sheet(lambda xml: xml.replace(b'<row r="4"', b'<row r="99999999999"')),
    "unpack to at most 8 MB": lambda: with_first_sheet(lambda xml: xml + b" " * limits.MAX_UNPACKED_BYTES),
}


@pytest.mark.parametrize("limit", OVERSIZED)
def test_oversized_files_are_refused_with_the_limit(limit):
    with pytest.raises(TooLarge, match=limit):
        read_roster(OVERSIZED[limit]())


def test_workbooks_that_could_expand_without_bound_are_refused():
    entity = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]><worksheet'
    for data in (
        with_first_sheet(lambda xml: xml.replace(b"<worksheet", entity, 1)),
        with_first_sheet(bytes, zipfile.ZIP_BZIP2),
    ):
        with pytest.raises(Invalid, match="not a readable workbook"):
            read_roster(data)


PIECES = st.sampled_from(
    ["Name", "Seed", "Last", "Ann", "1", ",", ";", "\t", '"', "\n", "\r", " ", "é", "sep="]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.binary(max_size=60) | st.lists(PIECES, max_size=25).map("".join))
def test_any_input_gives_players_or_a_refusal(source):
    try:
        roster = read_roster(source)
    except Refusal as refusal:
        assert refusal.detail.endswith(".")
    else:
        assert roster.lines
        assert all(line.name or line.username for line in roster.lines)


@pytest.mark.parametrize(
    "line",
    [
        "Bo Li <bo@mail.example>",
        '"Bo Li" <bo.li+bg@mail.example>',
        "Bo Li bo@mail.example",
        "Bo Li (bo@mail.example)",
        "Bo Li - bo@mail.example",
        "bo@mail.example Bo Li",
        "Bo Li [mailto:bo@mail.example]",
    ],
)
def test_an_address_beside_a_name_is_left_out(line):
    assert names(f"{line}\nKim @ the bar\nAnn") == ["Bo Li", "Kim @ the bar", "Ann"]


def test_an_address_is_refused_as_a_name():
    with pytest.raises(Invalid, match="Row 2 has an e-mail address in place of a name"):
        read_roster("Bo Li\nsam@mail.example")
