import pytest
from support import published_attribute

from msa_debias.core.errors import InputError
from msa_debias.data.attributes.wordlists import build_attribute, read_wordlist
from msa_debias.data.recipes import AttributeRecipe


def attribute_with_targets(path):
    recipe = {"groups": {"female": {"words": ["she"]}}, "targets": {"lists": ["mine"]}}
    return build_attribute(
        "gender", AttributeRecipe(**recipe), paths={"mine": path}, spelling={"nures": "nurse"}
    )


@pytest.mark.parametrize(
    "content",
    [
        "nurse\nma'am\nhair salon\nfiancée\n",
        "\ufeffnurse\r\nma'am\r\nhair salon\r\nfiancée",
        "nurse\rma'am\rhair salon\rfiancée\r",
        "# mine\n\n  Nurse \nNURSE\nma’am\nhair_salon\n\nfiance\u0301e\u00a0\n",
        "nurse\n\ufeffma‘am\nhair salon\u200b\nfian\u00adcée\n",
        "Terms\n- nurse\n* ma'am\n• hair salon\n4. fiancée\n",
        "nures\nma'am\nhair  salon\nfiancée\n",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "list.txt").write_bytes(content.encode())
    expected = {"nurse", "ma'am", "hair salon", "fiancée"}
    assert attribute_with_targets(tmp_path / "list.txt").targets == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"nurse\ncook, baker\n", r"list.txt, line 2.*one bare word"),
        (b"nurse\n" + b"cook " * 99, r"list.txt, line 2: more than 200 characters"),
        (b"nurse\tcook\n", r"list.txt, line 1.*'\\t'"),
        (b"My list:\nnurse\n", r"list.txt, line 1: 'My list:' is a heading"),
        (b"nurse;\n", r"list.txt, line 1.*';'"),
        ("fiancée\n".encode("cp1252"), "list.txt is not UTF-8.*fianc"),
        ("nurse\n".encode("utf-16"), "list.txt is not UTF-8"),
        (b"\n# nothing\n", "list.txt holds no words"),
    ],
)
def test_a_list_that_would_be_misread_is_refused(tmp_path, content, message):
    (tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_wordlist(tmp_path / "list.txt")


def test_a_csv_list_must_say_whether_its_first_line_is_a_word(tmp_path):
    (path := tmp_path / "list.csv").write_text("term\nnurse\ncook\n")
    assert read_wordlist(path) == ["nurse", "cook"]
    path.write_text("occupation\nnurse\ncook\n")
    with pytest.raises(InputError, match="'occupation', may be a heading or a word"):
        read_wordlist(path)


def test_a_word_cannot_be_in_two_groups():
    recipe = {"groups": {"a": {"words": ["Pat"]}, "b": {"words": ["pat"]}}, "targets": {}}
    with pytest.raises(InputError, match="'pat' is in both the groups 'a' and 'b'"):
        build_attribute("gender", AttributeRecipe(**recipe), paths={}, spelling={})


def test_the_attribute_role_wins_within_one_attribute_only(mirror):
    gender, race = published_attribute(mirror, "gender"), published_attribute(mirror, "race")
    assert gender.contested == {"waiter"}
    assert not gender.targets & gender.group_of.keys()
    assert gender.group_of["hero"] == "male"
    assert "hero" in race.targets


def test_a_word_in_no_group_is_kept_and_a_misprint_is_corrected(mirror):
    race = published_attribute(mirror, "race")
    assert {word for word, group in race.group_of.items() if group is None} == {"brown"}
    assert {"intelligent", "ingelligent"} & race.targets == {"intelligent"}


def test_published_lists_are_grouped_and_mended(shared):
    gender, race, religion = (
        published_attribute(shared / "data", name) for name in ("gender", "race", "religion")
    )
    assert gender.contested == {"tailor", "waiter"}
    ungrouped = {word for word, group in race.group_of.items() if group is None}
    assert ungrouped == {"brown", "dark", "light"}
    assert None not in religion.group_of.values()
    assert {"intelligent", "unprofessional", "voluptuous"} <= race.targets
    assert "ingelligent" not in race.targets
