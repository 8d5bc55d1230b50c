"""More lists, in further languages and from other forms. Some are saved in a Windows code page."""

# ruff: noqa: E501  (a list is easier to read on one line)

import pytest

from tests.rosters.test_reading import names
from tournaments.core.refusals import Invalid

PL = ["Łukasz Wójcik", "Małgorzata Żak", "Paweł Dąbrowski"]
PT = ["João Gonçalves", "Inês da Silva", "António Simões"]
NL = ["Pieter de Vries", "Anouk van Dijk", "Daan Bakker"]
SV = ["Åsa Lindström", "Björn Öberg", "Märta Ek"]
IT = ["Niccolò Rossi", "Giulia De Luca", "Luca D'Amico"]
KO = ["김민준", "이서연", "박지훈"]
ZH = ["王伟", "李娜", "张敏"]
AR = ["أحمد علي", "فاطمة حسن", "محمد سعيد"]
FA = ["علی رضایی", "مریم احمدی", "حسین کریمی"]
HU = ["Kovács Péter", "Szűcs Anna", "Tóth Gergő"]
CS = ["Jiří Novák", "Lucie Černá", "Tomáš Řezníček"]
RO = ["Ion Popescu", "Ștefan Țiriac", "Ana Ionescu"]
BG = ["Иван Георгиев", "Мария Петрова", "Стоян Димов"]
EN = ["Mira Holt", "Osk Brandt", "Lena Varga"]
FI = ["Matti Mäkinen", "Aino Järvi", "Eero Kähkönen"]
KA = ["გიორგი ბერიძე", "ნინო კაპანაძე", "დავით მაისურაძე"]
HY = ["Արամ Պետրոսյան", "Անի Սարգսյան", "Դավիթ Հակոբյան"]
DA = ["Søren Kjær", "Mette Ørum", "Jens Ågård"]
VI = ["Nguyễn Văn An", "Trần Thị Bình", "Lê Minh Châu"]
JA = ["山川 花子", "森田 一郎", "小林 さくら"]
ID = ["Budi Santoso", "Siti Rahayu", "Agus Wijaya"]
HE = ["דוד כהן", "שרה לוי", "משה פרץ"]
LT = ["Jonas Kazlauskas", "Rūta Petrauskienė", "Tomas Žukas"]

#: Each is a text with places for three names, the names, and its encoding.
LISTS = [
    ("Czwartkowe granie 🎲\n1. {} ✅ zapłacone\n2. {} (może)\n3. {} 601 234 567\n4.", PL, "utf-8"),
    ("Kto gra w piątek?\n{} opłacone\n{} ✅\n{} tel. 601-234-567", PL, "utf-8"),
    (
        "Sygnatura czasowa,Adres e-mail,Imię i nazwisko,Klub\n2027/03/01 10:00,a@b.pl,{},Kraków\n2027/03/01 10:01,c@b.pl,{},Łódź\n2027/03/01 10:02,d@b.pl,{},Łódź",
        PL,
        "cp1250",
    ),
    ("Lp.;Zawodnik;Miasto\n1;{};Nowy Sącz\n2;{};Zielona Góra\n3;{};Łódź", PL, "cp1250"),
    ("Gamão de quinta\n1 - {} pago\n2 - {} (talvez)\n3 - {} +351 912 345 678", PT, "utf-8"),
    (
        "Carimbo de data/hora,Qual é o seu nome?,Telemóvel\n01/03/2027 10:00,{},912345678\n01/03/2027 10:00,{},912345679\n01/03/2027 10:00,{},912345670",
        PT,
        "cp1252",
    ),
    ("Como te chamas?\n{}\n{}\n{}", PT, "utf-8"),
    ("Wie doet er mee donderdag?\n- {} 06-12345678\n- {} misschien\n- {} 👍", NL, "utf-8"),
    ("Voornaam;Tussenvoegsel;Achternaam\nPieter;de;Vries\nAnouk;van;Dijk\nDaan;;Bakker", NL, "utf-8"),
    ("First Name,Middle Name,Last Name\nMira,,Holt\nOsk,,Brandt\nLena,,Varga", EN, "utf-8"),
    (
        "Tidstämpel,Vad heter du?,E-postadress\n2027-03-01,{},a@b.se\n2027-03-01,{},b@b.se\n2027-03-01,{},c@b.se",
        SV,
        "cp1252",
    ),
    ("Anmälda\n{}\n{}\n{}", SV, "utf-8"),
    ("Tilmeldte\n{}\n{}\n{}", DA, "utf-8"),
    ("Ilmoittautuneet\n{}\n{}\n{}", FI, "utf-8"),
    ("Koko nimi\n{}\n{}\n{}", FI, "utf-8"),
    ("Torsdag Aften\n{} ✅\n{} ✅\n{} ✅", DA, "utf-8"),
    ("Nominativo;Circolo\n{};Roma Nord\n{};Milano\n{};Bari", IT, "cp1252"),
    ("Cognome e nome\n{}\n{}\n{}", IT, "utf-8"),
    ("Nominativo\n{}\n{}\n{}", IT, "utf-8"),
    ("목요일 백개먼 모임\n1. {} 010-1234-5678\n2. {} 입금완료\n3. {} ✅", KO, "utf-8"),
    (
        "타임스탬프,성함,연락처\n2027. 3. 1,{},010-1234-5678\n2027. 3. 1,{},010-1234-5679\n2027. 3. 1,{},010-1234-5670",
        KO,
        "cp949",
    ),
    ("성함\n{}\n{}\n{}", KO, "utf-8"),
    ("#接龙\n周四双陆棋\n\n1. {} 13812345678\n2. {} 已付\n3. {}", ZH, "utf-8"),
    ("序号,您的姓名,手机号\n1,{},13812345678\n2,{},13812345679\n3,{},13812345670", ZH, "gb18030"),
    ("بطولة الطاولة يوم الخميس\n١- {} ✅\n٢- {} ٠٥٠١٢٣٤٥٦٧\n٣- {}", AR, "utf-8"),
    ("نام و نام خانوادگی,شماره تماس\n{},09121234567\n{},09121234568\n{},09121234569", FA, "utf-8"),
    ("مسابقه تخته نرد\n۱. {}\n۲. {}\n۳. {}", FA, "utf-8"),
    (
        "Időbélyeg,Neved,E-mail\n2027.03.01.,{},a@b.hu\n2027.03.01.,{},b@b.hu\n2027.03.01.,{},c@b.hu",
        HU,
        "cp1250",
    ),
    ("Vaše jméno\n{}\n{}\n{}", CS, "cp1250"),
    ("Numele tău\n{}\n{}\n{}", RO, "utf-8"),
    ("Nume și prenume;Oraș\n{};Cluj\n{};Iași\n{};Arad", RO, "utf-8"),
    ("Табла в четвъртък\n{} платил\n{} 0888 123 456\n{}", BG, "utf-8"),
    ("Три имена\n{}\n{}\n{}", BG, "cp1251"),
    ("სახელი და გვარი\n{}\n{}\n{}", KA, "utf-8"),
    ("Անուն Ազգանուն\n{}\n{}\n{}", HY, "utf-8"),
    ("Họ và tên\n{}\n{}\n{}", VI, "utf-8"),
    ("Nama Lengkap\n{}\n{}\n{}", ID, "utf-8"),
    ("Vardas;Pavardė\nJonas;Kazlauskas\nRūta;Petrauskienė\nTomas;Žukas", LT, "utf-8"),
    ("Vardas Pavardė\n{}\n{}\n{}", LT, "utf-8"),
    ("სახელი,გვარი\nგიორგი,ბერიძე\nნინო,კაპანაძე\nდავით,მაისურაძე", KA, "utf-8"),
    (
        "Order #,Order Date,First Name,Last Name,Email,Ticket Type\n1,2027-03-01,Mira,Holt,a@b.c,Open\n2,2027-03-01,Osk,Brandt,a@b.c,Open\n3,2027-03-01,Lena,Varga,a@b.c,Open",
        EN,
        "utf-8",
    ),
    (
        'Submission Date,Name - First Name,Name - Last Name\n"Mar 1, 2027",Mira,Holt\n"Mar 1, 2027",Osk,Brandt\n"Mar 1, 2027",Lena,Varga',
        EN,
        "utf-8",
    ),
    (
        "Respondent ID,Collector ID,Start Date,What should we call you?\n,,,Open-Ended Response\n11,4,2027-03-01,{}\n12,4,2027-03-01,{}\n13,4,2027-03-01,{}",
        EN,
        "utf-8",
    ),
    (
        "Name,User ID,Title,Event Host,RSVP,Guests\n{},user 1,,No,Yes,0\n{},user 2,,No,Yes,0\n{},user 3,,No,Yes,0",
        EN,
        "utf-8",
    ),
    ("Going (3)\n{}\n{}\n{}", EN, "utf-8"),
    ("| Name | Club |\n|---|---|\n| {} | York |\n| {} | Leeds |\n| {} | Hull |", EN, "utf-8"),
    ("a) {}\nb) {}\nc) {}", EN, "utf-8"),
    ("Mira Holt <m@x.org>; Osk Brandt <o@x.org>; Lena Varga <l@x.org>", EN, "utf-8"),
    ("☐ {}\n☑ {}\n☒ {}", EN, "utf-8"),
    ("- [x] {}\n- [ ] {}\n- [x] {}", EN, "utf-8"),
    ("お名前（フルネーム）\n{}\n{}\n{}", JA, "cp932"),
    ("１．{}さん\n２．{}さん\n３．{}さん", JA, "utf-8"),
    ("שש בש יום חמישי\n1. {} שילם\n2. {} 050-1234567\n3. {}", HE, "utf-8"),
]


@pytest.mark.parametrize(("text", "expected", "encoding"), LISTS, ids=range(len(LISTS)))
def test_only_the_names_are_read(text, expected, encoding):
    assert names(text.format(*expected).encode(encoding)) == expected


def test_a_name_may_hold_a_word_that_titles_use():
    people = ["Krzysztof Piątek", "Joanna Going", "Nikos Vardas", "Marta Sobota", "Koko Taylor"]
    assert names("\n".join(people)) == people


def test_a_cell_of_several_lines_is_one_row():
    assert names('Name\n"Mira\nHolt"\nOsk Brandt') == ["Mira Holt", "Osk Brandt"]


def test_a_web_forms_escapes_are_read_and_its_tags_stay_text():
    assert names("Name\nSean O&#39;Neill&nbsp;\n<b>Osk</b> osk@example.org") == ["Sean O'Neill", "<b>Osk</b>"]


def test_answers_are_not_taken_for_names_where_the_name_column_is_empty():
    with pytest.raises(Invalid, match="Choose the name column"):
        names("Timestamp,Your name,Which division?\n3/4/27,,Open\n3/4/27,,Novice\n3/4/27,,Open")
