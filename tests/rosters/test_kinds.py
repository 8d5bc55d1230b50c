"""Lists as directors get them, from chats, forms and spreadsheets in many languages."""

# ruff: noqa: E501  (a list is easier to read on one line)

import json
from pathlib import Path

import pytest

from tests.rosters.test_reading import names, players, workbook
from tournaments.core.refusals import Invalid
from tournaments.rosters.matching import KEEP, LEAVE_OUT
from tournaments.rosters.reading import read_roster

LISTS = Path(__file__).with_name("lists")
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))

EN = ["Mira Holt", "Osk Brandt", "Lena Varga"]
DE = ["Jürgen Weiß", "Anna von Berg", "Jörg Freitag"]
FR = ["Hélène Côté", "Jean-Luc D'Arc", "Noël Le Gall"]
ES = ["María García López", "Domingo Peña", "Ana de la Cruz"]
RU = ["Иван Петров", "Ольга Смирнова", "Пётр Ильин"]
EL = ["Νίκος Σταύρου", "Κυριακή Παπά", "Ελένη Μαυρίδου"]
TR = ["Ayşe Yıldırım", "Cuma Kılıç", "İsmail Doğan"]
JA = ["山川 花子", "森田 一郎", "小林 さくら"]
HE = ["דוד כהן", "שרה לוי", "משה פרץ"]
HI = ["राम शर्मा", "सीता वर्मा", "अमित कुमार"]

#: Each is a text with places for three names, and the names.
CHATS = [
    (
        "🎲 *Spieleabend Donnerstag, 19 Uhr* 🎲\nBitte eintragen!\n\n1. {} ✅ bezahlt\n2. {} (vielleicht)\n3. {} 👍🏽\n4.",
        DE,
    ),
    ("Wer ist dabei?\n- {} kommt etwas später\n- {} bezahlt\n- {}, Tel. 0171 2345678", DE),
    ("Teilnehmerliste\n{}\t0171/2345678\n{}\t+49 (0)30 123456\n{}", DE),
    (
        "Tournoi du jeudi 12/03 à 20h\n1) {} - payé\n2) {} : 06 12 34 56 78\n3) {} (peut-être)\n4)\nMerci à tous !",
        FR,
    ),
    ("Qui vient jeudi ?\n{} ✔️\n{} 06.12.34.56.78\n{} +1", FR),
    ("*Torneo del sábado*\n1.- {} pagado\n2.- {} ☎️ 612 345 678\n3.- {} ❓\n4.-", ES),
    ("Jugadores:\n{}\n{}\n{}\nTotal: 3", ES),
    ("Турнир по нардам, суббота 18:00\n1️⃣ {} — оплатил\n2️⃣ {} +7 (912) 345-67-89\n3️⃣ {} 🔥\n4️⃣", RU),
    ("Список участников\n1 {}\n2 {} 8-912-345-67-89\n3 {}\n4", RU),
    ("Τουρνουά Τρίτης 🎲\n• {} ✅\n• {} (ίσως)\n• {} 694 123 4567", EL),
    ("ΣΥΜΜΕΤΕΧΟΝΤΕΣ\n{}\n{}\n{}", EL),
    ("Salı akşamı tavla 🎲\n1-{} ödedi\n2-{} 0532 123 45 67\n3-{} ✅\n4-", TR),
    ("Katılımcı Adı\n{}\n{}\n{}", TR),
    ("【火曜例会】19時〜\n①{}（支払済）\n②{} ⭕\n③{} 090-1234-5678\n④", JA),
    ("参加者名\n１．{}\n２．{}　未定\n３．{}", JA),
    ("・{}\n・{}\n・{}", JA),
    ("ערב שש בש\n\u200f1. {} ✅\n\u200f2. {} 050-1234567\n\u200f3. {}", HE),
    ("नाम\n{}\n{}\n{}", HI),
    ("Tuesday Night\n{}\n{}\n{}", EN),
    ("The Anchor\nStart: 19:30\nhttps://example.org/x\n#1 {}\n#2 {}\n#3 {}\n\nSee you all there", EN),
    ("Sat 14 March\n{} (paid)\n{} £10\n{} will be late", EN),
    ("1.\u2060 \u2060{}\n2.\u2060 \u2060*{}*\n3. ~Theo Marsh~\n4. _{}_\n5. TBD", EN),
    ("✅ {}\n✅ {} 🇳🇴\n☑️ {}\n-----\nCan't make it:\nTheo Marsh", EN),
    ("[x] {}\n[ ] {}\n- [x] {}", EN),
    ("1. @\u2068{}\u2069\n2. @\u2068~{}\u2069\n3. ~ {}", EN),
    ("1. {}, paid\n2. {}, maybe\n3. {}", EN),
    ("1. {}, 07700 900123\n2. {}, 07700 900456\n3. {}, 07700 900789", EN),
    ("Club night, 7pm\n1. {}, paid\n2. {}, paid\n3. {}, paid\n4.", EN),
    ("1. {}\n2. {}\n{}\n4. Theo Marsh - cancelled", EN),
    ("01 {} 1650\n02 {} (1580)\n03 {} [GBR]", EN),
    ("{}\n{}\nReserve: {}", EN),
    ("Who's playing?\n{}\n{}\n{}", EN),
    ("Name of the entrant (as on your ID)\n{}\n{}\n{}", EN),
    ("[04/03/2026, 18:02:11] Theo Marsh: Tonight's list\n1. {}\n2. {}\n3. {}", EN),
    ("04/03/2026, 18:02 - {}: I'm in\n04/03/2026, 18:05 - {}: me too\n04/03/2026, 18:09 - {}: 👍", EN),
    ("[6:02 PM, 3/4/2026] {}: in\n[6:03 PM, 3/4/2026] {}: +1\n[6:09 PM, 3/4/2026] {}: yes please", EN),
    ("Theo Marsh, [04.03.2026 18:02]\n1. {}\n2. {}\n3. {}", EN),
    ("{} <mira@example.org>; {} <osk@example.org>; {} <lena@example.org>", EN),
    ("Players: {}, {} and {}", EN),
]
TABLES = [
    (
        "Zeitstempel,E-Mail-Adresse,Wie lautet dein Name?,Name des Vereins\n1.3.26,a@b.de,{},Köln\n1.3.26,c@d.de,{},Bonn\n2.3.26,e@f.de,{},Ulm",
        DE,
    ),
    ("Nr.;Vor- und Nachname;Verein\n1;{};BC Köln\n2;{};BC Bonn\n3;{};\n4;;\nGesamt: 3;;", DE),
    (
        "Horodateur,Nom et prénom,Nom de l'équipe\n04/03/2026,{},Les Dés\n04/03/2026,{},Le Videau\n05/03/2026,{},",
        FR,
    ),
    (
        "Marca temporal,Nombre y apellidos,¿Vienes a cenar?\n4/3/2026,{},Sí\n4/3/2026,{},No\n5/3/2026,{},Sí",
        ES,
    ),
    (
        "Отметка времени,Ваше имя и фамилия,Телефон\n04.03.2026,{},89123456789\n04.03.2026,{},\n05.03.2026,{},",
        RU,
    ),
    ("№;Ф.И.О.;Город\n1;{};Москва\n2;{};Тула\n3;{};Омск", RU),
    (
        "Χρονική σήμανση,Το ονοματεπώνυμό σας,Σύλλογος\n4/3/2026,{},Αθήνα\n4/3/2026,{},Βόλος\n5/3/2026,{},Αθήνα",
        EL,
    ),
    ("Zaman damgası,Adınız Soyadınız,Takım adı\n4.03.2026,{},Zar\n4.03.2026,{},Pul\n5.03.2026,{},Zar", TR),
    (
        "タイムスタンプ,お名前,フリガナ\n2026/03/04,{},ヤマカワ\n2026/03/04,{},モリタ\n2026/03/05,{},コバヤシ",
        JA,
    ),
    (
        "ID,Start time,Completion time,Email,Name,Last modified time,Your name\n1,3/4/26,3/4/26,anonymous,,,{}\n2,3/4/26,3/4/26,anonymous,,,{}\n3,3/4/26,3/4/26,anonymous,,,{}",
        EN,
    ),
    (
        "ID,Start time,Completion time,Email,Name,Full name\n1,3/4/26,3/4/26,a@b.org,M Holt,{}\n2,3/4/26,3/4/26,c@b.org,Osk,{}\n3,3/4/26,3/4/26,d@b.org,LV,{}",
        EN,
    ),
    (
        "Timestamp,Username,What name should we put on the draw?\n3/4/26,a@b.org,{}\n3/4/26,c@b.org,{}\n3/4/26,d@b.org,{}",
        EN,
    ),
    ("Timestamp,Who are you?,Division\n3/4/26,{},Open\n3/4/26,{},Open\n3/4/26,{},Novice", EN),
    (
        "Timestamp,Your name,Your partner's name,Name on the card\n3/4/26,{},Al Ray,M H\n3/4/26,{},Bo Li,O B\n3/4/26,{},,L V",
        EN,
    ),
    (
        "Laiko žyma,Vardas pavardė,Miestas\n2026-03-04,{},Vilnius\n2026-03-04,{},Kaunas\n2026-03-05,{},Alytus",
        EN,
    ),
    ("Full name,First name\n{},Mira\n{},Osk\n{},Lena", EN),
    ("Name,Paid\n{} ✅,yes\n{} 07700 900123,no\n{} (maybe),\nPrinted 4 March 2026", EN),
    ("{}\tLeeds\t1650\n{}\tYork\t1500\n{}\tHull\t1400", EN),
]


@pytest.mark.parametrize("file", EXPECTED)
def test_lists_that_directors_sent(file):
    assert names((LISTS / file).read_bytes()) == EXPECTED[file]


@pytest.mark.parametrize(("text", "expected"), CHATS + TABLES, ids=range(len(CHATS + TABLES)))
def test_only_the_names_are_read(text, expected):
    text = text.format(*expected)
    assert names(text) == names(text.replace("\n", "\r\n").encode("utf-8-sig")) == expected


@pytest.mark.parametrize(("text", "expected"), TABLES, ids=range(len(TABLES)))
def test_a_workbook_reads_as_its_csv_does(text, expected):
    separator = max("\t;,", key=text.count)
    rows = [line.split(separator) for line in text.format(*expected).split("\n")]
    assert names(workbook(Sheet=rows)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nom;Prénom\nCôté;Hélène", ["Hélène Côté"]),
        ("Nom de famille;Prénom\nCôté;Hélène", ["Hélène Côté"]),
        ("Nombre;Primer apellido;Segundo apellido\nMaría;García;López", ["María García López"]),
        ("Фамилия;Имя;Отчество\nПетров;Иван;Ильич", ["Иван Петров"]),
        ("ΕΠΩΝΥΜΟ;ΟΝΟΜΑ\nΣΤΑΥΡΟΥ;ΝΙΚΟΣ", ["ΝΙΚΟΣ ΣΤΑΥΡΟΥ"]),
        ("Adı;Soyadı\nAyşe;Kılıç", ["Ayşe Kılıç"]),
        ("姓,名\n山川,花子", ["山川 花子"]),
        ("Imię;Nazwisko\nJan;Kowalski", ["Jan Kowalski"]),
        ("Your first name,Your surname\nMira,Holt", ["Mira Holt"]),
        (
            "Holt, Mira\nvan der Berg, Jan\nGarcía López, Ana",
            ["Mira Holt", "Jan van der Berg", "Ana García López"],
        ),
        ('"Holt, Mira"\n"Ray, Al, Jr."', ["Mira Holt", "Al Ray, Jr."]),
        ('Player,Club\n"Holt, Mira",Leeds', ["Mira Holt"]),
        ("1. Holt, Mira ✅\n2. Osk Brandt", ["Mira Holt", "Osk Brandt"]),
        ("Holt, Mira", ["Mira Holt"]),
        ("Mira Holt, Leeds\nOsk Brandt\nLena Varga", EN),
    ],
)
def test_a_name_in_parts_is_put_together(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["Ad Visser", "Tuesday Weld", "Sunday Adebayo", "Lena Page"],
        ["Mira", "Ad", "May", "Osk", "Domingo"],
        ["50 Cent", "Mira Holt", "Robert (Bob) Smith", "J. R. Hartley", "Johnny Cash"],
        ["Player A", "Player B", "Team 1", "P4", "ann_lee", "mira holt"],
        ["John Smith (Leeds)", "John Smith (York)"],
        ["Nguyễn Văn Tên", "Ali Rıza oğlu", "Jan ten Brink", "Mary Jane watson"],
    ],
)
def test_names_that_look_like_something_else_stay(expected):
    assert names("\n".join(expected)) == expected


def test_a_lone_handle_is_a_username_and_one_beside_a_name_a_mention():
    text = "1. @ann ✅\n2. @bo.li paid\n3. Mira Holt (@mira_h)"
    assert players(text) == [("", "ann", None), ("", "bo.li", None), ("Mira Holt", "", None)]
    assert read_roster(text).lines[2].mention == "mira_h"


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Mira Holt (maybe)\nOsk Brandt", "Mira Holt: (maybe)"),
        ("Holt, Mira\nBrandt, Osk", "“Holt, Mira” is Mira Holt"),
        ("Žaidėjai\nMira Holt\nOsk Brandt", "Row 1 (“Žaidėjai”) is unlike the other names"),
        ("Mira Holt\nWaiting list\nOsk Brandt", "under row 2 may be a waiting list"),
        ("1. Mira Holt\n2. ~Osk Brandt~", "Row 2 (“~Osk Brandt~”) seems not to be coming"),
        ("Mira Holt;Leeds\nOsk Brandt;York", "read from column 1"),
        ("[04/03/2026, 18:02] Mira Holt: not me", "untick those who said no"),
    ],
)
def test_every_guess_is_said(text, note):
    assert note in " ".join(read_roster(text).notes)


@pytest.mark.parametrize(
    ("text", "name_column", "expected"),
    [
        ("Holt;Mira\nBrandt;Osk", "2+1", ["Mira Holt", "Osk Brandt"]),
        ("Mira Holt, Leeds\nOsk Brandt, York", "1", ["Mira Holt", "Osk Brandt"]),
        ("Name,Player\nAl Ray,Mira Holt", "player", ["Mira Holt"]),
    ],
)
def test_where_the_name_column_is_in_doubt_the_organiser_chooses(text, name_column, expected):
    with pytest.raises(Invalid, match="Choose the name column"):
        read_roster(text)
    assert names(text, name_column=name_column) == expected
    with pytest.raises(Invalid, match="There is no column “9”"):
        read_roster(text, name_column="9")


def test_the_organiser_overrules_a_skipped_row_and_unticks_a_bad_one():
    text = "Tuesday Night\nMira Holt\n07700 900123"
    with pytest.raises(Invalid, match="Row 3 has a phone number in place of a name"):
        read_roster(text)
    assert names(text, choices={1: KEEP, 3: LEAVE_OUT}) == ["Tuesday Night", "Mira Holt", ""]
