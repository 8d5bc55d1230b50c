"""The same three results, however they were saved."""

import io
from datetime import date, datetime

import openpyxl
import pytest

from tournaments.core.refusals import Invalid, TooLarge
from tournaments.rosters.history.reading import read_history

RESULTS = [
    (date(2025, 3, 4), "Zoë Müller", "José Peña", 7),
    (date(2025, 3, 4), "José Peña", "Bo Chen", 5),
    (date(2025, 3, 18), "Bo Chen", "Zoë Müller", 11),
]
HEADER = "Date,Winner,Loser,Length"


def written(pattern="%Y-%m-%d", separator=",", header=HEADER, row="{}"):
    lines = [row.format(separator.join([f"{day:{pattern}}", *map(str, rest)])) for day, *rest in RESULTS]
    return "\n".join([row.format(header.replace(",", separator)), *lines])


def read(source, **options):
    return [
        (line.day, line.winner.name, line.loser.name, line.length)
        for line in read_history(source, **options).lines
    ]


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Members"])
    sheet = book.create_sheet("Results")
    for row in (
        ["Our year"],
        [],
        HEADER.split(","),
        *([datetime.fromisoformat(str(day)), *rest] for day, *rest in RESULTS),
    ):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


MARKDOWN = written(separator=" | ", row="| {} |").replace("|\n", "|\n|:--|---|---|--:|\n", 1)
SAVED = {
    **{
        pattern: written(pattern, ";")
        for pattern in (
            *("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%Y/%m/%d", "%Y%m%d", "%d %B %Y", "%d-%b-%y", "%b %d, %Y"),
            *("%A, %dth %B %Y", "%Y-%m-%dT19:30:00+01:00", "%m/%d/%Y 7:30 PM", "%Y年%m月%d日", "%d. März %Y"),
        )
    },
    "excel": written(separator=";").replace("\n", "\r\n").encode("utf-8-sig"),
    "unicode text": written(separator="\t").encode("utf-16"),
    "workbook": workbook(),
    "markdown": f"# Results\n\nKept by the club, since 2025.\n\n{MARKDOWN}\n".replace(
        "| Bo Chen | Z", "| **Bo Chen** | Z"
    ),
    "serial dates": written().replace("2025-03-04", "45720").replace("2025-03-18", "45734"),
    "no header": written().partition("\n")[2],
    "lined up": written(separator="    "),
    "german": written(header="Datum,Sieger,Verlierer,Länge"),
    "points": written(header="Match date,WINNER,Looser,Points").replace(",7", ",7.0").replace(",5", ",5 pts"),
    "total and bye": written() + "\n2025-03-18,Bo Chen,BYE,5\nTotal,,,23",
    "surname first": written().replace("Bo Chen", '"Chen, Bo"'),
    "exponents": written().replace(",11", ",1.10E+01"),
    "web page": written().replace("Bo Chen", "<b>Bo&nbsp;Chen</b>"),
    "newest first": "\n".join(written().splitlines()[at] for at in (0, 3, 1, 2)),
    "second table": written().rpartition("\n")[0]
    + "\n\nLoser,Length,Date,Winner\nZoë Müller,11,2025-03-18,Bo Chen",
}


@pytest.mark.parametrize("kind", SAVED)
def test_it_reads_like_a_clean_file(kind):
    assert read(SAVED[kind]) == RESULTS


def test_an_ambiguous_date_gets_a_question_unless_a_row_or_the_organiser_settles_it():
    text = f"{HEADER}\n03/04/2025,Ann,Bo,5"
    with pytest.raises(
        Invalid, match=r"“03/04/2025” on row 2 could be 3 Apr\w* 2025 .* 4 Mar\w* 2025"
    ) as refusal:
        read(text)
    assert refusal.value.code == "ambiguous_dates"
    assert read(text, dates_are="dmy")[0][0] == read(f"{text}\n13/04/2025,Ann,Bo,5")[0][0] == date(2025, 4, 3)
    assert read(text, dates_are="mdy")[0][0] == read(f"{text}\n04/13/2025,Ann,Bo,5")[0][0] == date(2025, 3, 4)
    assert read(f"{HEADER}\n04/04/2025,Ann,Bo,5")[0][0] == date(2025, 4, 4)


def test_a_guessed_encoding_is_said_and_can_be_chosen():
    saved = written(separator=";").encode("cp1252")
    assert "choose its encoding" in read_history(saved).notes[0]
    assert read(saved, encoding="cp1252") == RESULTS


def test_times_order_the_results_of_a_day():
    text = f"{HEADER},Time\n2025-03-04,Ann,Bo,5,9:15 pm\n2025-03-04,Cy,Bo,5,19:00"
    assert [winner for _, winner, *_ in read(text)] == ["Cy", "Ann"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("13/04/2025,Ann,Bo,5\n04/14/2025,Ann,Bo,5", "Row 2 has “13/04/2025” and row 3 has “04/14/2025”"),
        ("25-03-04,Ann,Bo,5", "could be"),
        ("2025-02-30,Ann,Bo,5", "Row 2 .* not a whole date"),
        ("4 March,Ann,Bo,5", "not a whole date"),
        ("2999-01-01,Ann,Bo,5", "in the future"),
        ("1900-01-01,Ann,Bo,5", "before 1950"),
        (",Ann,Bo,5", "has no date"),
        ("2025-03-04,Ann,,5", "both a winner and a loser"),
        ("2025-03-04,#REF!,Bo,5", "in place of a name"),
        ("2025-03-04,7,Bo,5", "in place of a name"),
        ("2025-03-04,ann@club.example,Bo,5", "everyone would see"),
        ("2025-03-04,Ann,Bo,", "has no length"),
        ("2025-03-04,Ann,Bo,5.5", "not a whole number"),
        ("2025-03-04,Ann,Bo,0", "from 1 to 25"),
        ("2025-03-04,Lee, Ann,Bo,5,5-1", "more cells than the header"),
        ("2025-03-04,Ann,Bo,5,7-6", "cannot be the winner's in a match to 5"),
        ("2025-03-04,Ann,Bo,5\n2025-03-04;Ann;Bo;5", "Row 3 is not divided"),
        ("", "no results"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(rows, cause):
    with pytest.raises(Invalid, match=cause):
        read(f"{HEADER},Score\n{rows}")


def test_a_header_that_is_wanting_is_named():
    for text, cause in (
        ("Date,Winner,Length\n2025-03-04,Ann,5", "no column called Loser"),
        ("Date,Winner,Loser\n2025-03-04,Ann,Bo", "no column called Length"),
        ("Date,Winner,Winner,Loser,Length\n2025-03-04,Ann,Cy,Bo,5", "mean the same"),
        ("Ann\nBo", "No header"),
    ):
        with pytest.raises(Invalid, match=cause):
            read(text)
    assert read("Date,Winner,Loser\n2025-03-04,Ann,Bo", length=3)[0][3] == 3
    with pytest.raises(Invalid, match=r"Row 2 .* order that was chosen"):
        read(f"{HEADER}\n13/04/2025,Ann,Bo,5", dates_are="mdy")


def test_whatever_is_left_out_is_said():
    history = read_history(f"Our year\n{HEADER},Score\n2025-03-04,Ann,Bo,7,07-Mar\n2025-03-04,Ann,Cy,7,w/o")
    assert (len(history.lines), history.skipped) == (1, 2)
    assert all(any(part in note for note in history.notes) for part in ("Row 1", "Row 4", "first on row 3"))


@pytest.mark.parametrize("source", [b"x" * 4_000_001, "\n" * 100_001], ids=["bytes", "rows"])
def test_a_history_past_a_limit_is_refused(source):
    with pytest.raises(TooLarge):
        read(source)
