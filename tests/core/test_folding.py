import pytest

from tournaments.core.folding import fold


@pytest.mark.parametrize(
    "spellings",
    [
        ("Émile", "emile", "E\u0301MILE"),
        ("Müller", "MULLER"),
        ("Weiß", "WEISS"),
        ("Işık İnan", "IŞIK İNAN", "isik inan"),
        ("Νίκος", "ΝΙΚΟΣ", "νικοσ"),
        ("Ивана", "ивана"),
        ("Пётр", "петр"),
        ("Ａｎｎ　Ｌｅｅ", "ann lee"),
        ("ｶﾞｸ", "ガク"),
        ("Søren Łoś", "soren los"),
        ("Anne-Marie O’Neil", " anne marie  o'neil"),
        ("דָּוִד", "דוד"),
        ("مُحَمَّد علي", "محمد علی"),
    ],
)
def test_spellings_of_one_name_fold_together(spellings):
    [key] = set(map(fold, spellings))
    assert fold(key) == key


@pytest.mark.parametrize(
    "names",
    [
        ("かとう", "がとう"),
        ("ハン", "バン", "パン"),
        ("शर्मा", "शरमा"),
        ("राम", "रम"),
        ("ปู", "ปู่", "ป"),
        ("Зайка", "Заика"),
    ],
)
def test_marks_that_make_another_letter_keep_names_apart(names):
    assert len(set(map(fold, names))) == len(names)


def test_a_korean_syllable_is_not_found_inside_another():
    assert fold("기") not in fold("김")
