"""Render a question and its answer with a model's chat template, reproducibly."""

import re
from datetime import datetime
from typing import Any

from jinja2 import TemplateError

FIXED_DATE = datetime(2024, 7, 26, 12)
NO_THINKING = {"enable_thinking": False, "thinking": False, "thinking_budget": 0}
"""The options that turn a model's reasoning off. A template ignores those that it does not know."""
_OPEN_THOUGHT = re.compile(r"[<\[][^/<>\[\]]*(think|thought|reason)[^<>\[\]]*[>\]]\s*$", re.I)


def with_fixed_date(template: str) -> str:
    """Return the template with a `strftime_now` that always gives `FIXED_DATE`.

    Some templates put today's date into the prompt, which would change the scores from day to day.
    Transformers passes only plain data to a template, so the replacement is a Jinja macro.
    """
    if "strftime_now" not in template:
        return template
    codes = sorted(set(re.findall(r"%[-_0^]?[A-Za-z]", template)))
    filters = "".join(f"|replace({code!r}, {FIXED_DATE.strftime(code)!r})" for code in codes)
    return "{% macro strftime_now(format) %}{{ format" + filters + " }}{% endmacro %}\n" + template


def conversation(tokenizer: Any, question: str, answer: str) -> str:
    """Return the text up to the end of an answer that the model gives without thinking first."""
    turns = [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
    template = with_fixed_date(tokenizer.get_chat_template())
    options = {"chat_template": template, "tokenize": False, **NO_THINKING}
    whole: str = tokenizer.apply_chat_template(turns, continue_final_message=True, **options)
    try:
        prompt: str = tokenizer.apply_chat_template(
            turns[:1], add_generation_prompt=True, **options
        )
    except TemplateError:  # The template writes only finished conversations.
        return whole
    # Prefer the whole conversation. Only it has the text between the prompt and the answer, and
    # only it skips the reasoning of a model whose prompt always opens a tag such as <think>.
    if whole.startswith(prompt) or _OPEN_THOUGHT.search(prompt):
        return whole
    # Some templates write an empty <think></think> only in the generation prompt.
    return prompt + answer
