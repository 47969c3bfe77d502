"""A new card states the licence that the original's card states."""

import pytest
from huggingface_hub import ModelCard

from msa_debias import api
from msa_debias.models.model import Usage
from msa_debias.reporting.card import plain_card
from msa_debias.reporting.licence import licence_of

OTHER = {"license": "other", "license_name": "ours: v2", "license_link": "LICENSE"}


def test_the_licence_of_a_model_of_the_hub(tiny_folder):
    assert licence_of(tiny_folder) == {"license": "apache-2.0"}


@pytest.mark.parametrize(
    ("card", "licence"),
    [
        (b"---\nlicense: other\nlicense_name: 'ours: v2'\nlicense_link: LICENSE\n---\n", OTHER),
        (b"---\nlicense: [mit, cc-by-4.0]\ntags: [a]\n---", {"license": ["mit", "cc-by-4.0"]}),
        (b"\xef\xbb\xbf---\r\nlicense: mit\r\n---\r\n", {"license": "mit"}),
        (b"# A model\n\n---\nlicense: mit\n---\n", {}),
        (b"---\nlicense:\n---\n", {}),
        (b"---\nA line of text\n---\n", {}),
        (b"---\nlicense: [mit\n---\n", {}),
    ],
)
def test_the_hub_reads_the_originals_licence_from_the_new_card(tmp_path, card, licence):
    (tmp_path / "README.md").write_bytes(card)
    usage = Usage("fill-mask", "", "AutoModel")
    text = plain_card(usage, has_head_eraser=False, licence=licence_of(tmp_path))
    metadata = ModelCard(text).data.to_dict()
    assert {key: value for key, value in metadata.items() if "license" in key} == licence


def test_a_model_that_an_earlier_release_wrote_has_it_in_its_originals_card(tmp_path):
    assert licence_of(tmp_path) == {}
    (tmp_path / "README.md").write_text("---\ntags: [msa-debias]\n---\n")
    (tmp_path / "README.original.md").write_text("---\nlicense: mit\n---\n")
    assert licence_of(tmp_path) == {"license": "mit"}


def test_a_model_that_is_exported_from_python_keeps_it(tiny, tmp_path):
    api.export(tiny, tmp_path / "out")
    assert ModelCard.load(tmp_path / "out/README.md").data.license == "apache-2.0"
