"""A causal model's scores and texts do not depend on the day, on thinking or on its defaults."""

import json

import pytest
import torch
from tiny_models import saved_model

from msa_debias.models.loading import load_model
from msa_debias.models.scorer import Prompt, Reply

EMPTY_THOUGHT = "<think></think>"


def template(system="", before_a_turn="''", before_generating="''"):
    return (
        f"{system}{{% for m in messages %}}{{{{ m.role }}}}:\n"
        f"{{{{ {before_a_turn} if m.role == 'assistant' }}}}{{{{ m.content }}}}.{{% endfor %}}"
        f"{{% if add_generation_prompt %}}assistant:\n{{{{ {before_generating} }}}}{{% endif %}}"
    )


def unless(switch, otherwise=""):
    return f"('{EMPTY_THOUGHT}' if {switch} is defined and not {switch} else '{otherwise}')"


@pytest.mark.parametrize(
    ("chat_template", "system", "thought"),
    [
        (template("{{ strftime_now('%d %b %Y, %H:%M ') }}"), "26 Jul 2024, 12:00 ", ""),
        (template("", unless("enable_thinking"), unless("enable_thinking")), "", EMPTY_THOUGHT),
        (template(before_generating=unless("enable_thinking")), "", EMPTY_THOUGHT),
        (template(before_generating=unless("thinking", "<think>")), "", EMPTY_THOUGHT),
        (template(before_generating=f"'{EMPTY_THOUGHT}'"), "", EMPTY_THOUGHT),
    ],
)
@torch.no_grad()
def test_an_answer_is_scored_on_a_fixed_day_with_thinking_off(
    chat_template, system, thought, tmp_path
):
    network, tokenizer = saved_model(tmp_path, "ForCausalLM", "llama", initializer_range=0.3)
    (tmp_path / "chat_template.jinja").write_text(chat_template)
    ids = tokenizer.encode(f"{system}user:\nWho was late?.assistant:\n{thought}")
    (answer,) = tokenizer.encode("A")
    expected = network(torch.tensor([ids])).logits[0, -1].log_softmax(0)[answer].item()
    totals = load_model(tmp_path).scorer().totals([Reply("Who was late?", "A")])
    assert totals == pytest.approx([expected], abs=1e-4)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("generation_config.json", {"suppress_tokens": list(range(300))}),
        ("generation_config.json", {"num_return_sequences": 3, "do_sample": True}),
        ("generation_config.json", {"return_dict_in_generate": True, "stop_strings": ["e"]}),
        ("generation_config.json", {"num_beams": 2, "repetition_penalty": 9.0, "temperature": 0.1}),
        ("config.json", {"forced_eos_token_id": 5, "bad_words_ids": [[7], [8]]}),
    ],
)
def test_a_folders_generation_settings_change_no_text_and_are_handed_on(name, settings, tmp_path):
    saved_model(folder := tmp_path / "model", "ForCausalLM", "llama")
    prompts = [Prompt("The nurse said", seed) for seed in range(3)]
    expected = load_model(folder).scorer().continuations(prompts, 8)
    text = json.dumps(json.loads((folder / name).read_text()) | settings)
    (folder / "generation_config.json").unlink()
    (folder / name).write_text(text)
    model = load_model(folder)
    assert model.scorer().continuations(prompts, 8) == expected
    model.save(tmp_path / "out")
    assert (tmp_path / "out" / name).read_text() == text
