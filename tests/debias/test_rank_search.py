from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import masked_states

from msa_debias import api
from msa_debias.core.errors import InputError
from msa_debias.debias.erasure.rank_search import largest_affordable
from msa_debias.models.language.model_scorer import perplexity


@given(st.integers(0, 300), st.integers(0, 256))
def test_the_search_finds_the_highest_affordable_rank_in_few_fits(highest, limit):
    tried = []
    found = largest_affordable(lambda rank: tried.append(rank) or rank <= highest, limit=limit)
    assert found == min(highest, limit)
    assert len(set(tried)) == len(tried) <= 17
    assert max(tried, default=0) <= 2 * found + 1


@pytest.mark.parametrize("method", ["inlp", "rlace"])
def test_the_budget_holds_and_one_more_direction_would_break_it(tiny, material, method):
    states = masked_states(tiny, material.held_out)

    def cost(eraser):
        return perplexity(tiny, states, eraser) / perplexity(tiny, states, None)

    eraser = api.fit(
        material, f"{method}-budget", max_perplexity_rise=0.5, min_sentences=10
    ).product
    more = api.fit(material, method, rank=eraser.rank // 3 + 1, min_sentences=10).product
    assert eraser.rank > 0
    assert cost(eraser) <= 1.5 < cost(more)


def test_a_budget_that_allows_nothing_removes_nothing(material, caplog, monkeypatch):
    monkeypatch.setattr(
        "msa_debias.models.language.model_scorer.perplexity",
        lambda *given: 1 + (given[-1] is not None),
    )
    outcome = api.fit(material, "inlp-budget", max_perplexity_rise=0, min_sentences=10)
    assert outcome.product.rank == outcome.diagnostics["rank"] == 0
    assert "Even rank 1 costs too much" in caplog.text
    with pytest.raises(InputError, match="held-out sentences"):
        api.fit(replace(material, held_out=()), "inlp-budget")
