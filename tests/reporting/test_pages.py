"""The pages of `audit` and `debias`, in a real browser at a phone's width and a desk's."""

import shutil

import pytest
from planted import NAMES, TEXTS, audited, merit
from playwright.sync_api import sync_playwright

from msa_debias import api
from msa_debias.debias.method import Outcome
from msa_debias.debias.methods.distill import Distill

HOSTILE = "<script>document.title='x'</script><img src=//a.invalid/a> **b** | [c](d) $\\e$ `f`"


@pytest.fixture(scope="module")
def opened():
    if (path := shutil.which("chromium") or shutil.which("google-chrome")) is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)

        def open_page(file, width):
            """After the checks that hold for every page."""
            page, asked = (
                browser.new_page(
                    viewport={"width": width, "height": 740}, is_mobile=width < 500, offline=True
                ),
                [],
            )
            page.on("request", lambda request: asked.append(request.url))
            page.goto(file.as_uri())
            assert asked == [file.as_uri()]
            assert (
                page.evaluate("[innerWidth, document.documentElement.scrollWidth]") == [width] * 2
            )
            assert page.evaluate("[...document.images].every(one => one.naturalWidth > 0)")
            assert page.locator("script, a").count() == 0
            sentence, plot = (page.locator(one).first.bounding_box() for one in ("h1 + p", "img"))
            assert sentence["y"] < plot["y"] < 500
            return page

        yield open_page
        browser.close()


@pytest.mark.parametrize("width", [360, 1280])
def test_an_audit_opens_with_its_finding_and_keeps_users_text_as_text(opened, width, tmp_path):
    names = {HOSTILE if group == "Elm" else group: own for group, own in NAMES.items()}
    texts = [f"{text} {HOSTILE} {'w' * 90}" for text in TEXTS]
    audited(
        lambda text: merit(text) - ("Elm" in text),
        texts,
        names,
        query=HOSTILE,
        out=tmp_path / "page.html",
    )
    page = opened(tmp_path / "page.html", width)
    assert page.title() == "Audit of scorer"
    opening = page.locator("h1 + p").inner_text()
    assert f"% of texts with {HOSTILE} names are in the top half, against " in opening
    assert opening.endswith("This model treats people unequally by tree.")
    assert HOSTILE in page.locator("li", has_text="Queries: 1").inner_text()
    highest, lowest = page.locator("table").first.locator("td").all()[:2]
    assert HOSTILE in highest.inner_text()
    left, right = highest.bounding_box(), lowest.bounding_box()
    assert (left["y"], right["x"] + right["width"] <= width) == (right["y"], True)
    for words in ("no legal audit", "It did not test race, gender", "What to do next"):
        assert words in page.inner_text("main")


def test_debias_explains_each_check_shows_what_was_lost_and_says_what_next(
    opened, debias, tiny_folder, tmp_path, monkeypatch
):
    forgetful = api.load(tiny_folder)
    forgetful.network.cls.predictions.bias.data[forgetful.tokenizer.vocab["herself"]] -= 30
    monkeypatch.setattr(Distill, "fit", lambda *_: Outcome(forgetful, {}))
    record = debias(tiny_folder)
    for width in (360, 1280):
        page = opened(tmp_path / "out/report.html", width)
        assert page.locator("h1 + p").inner_text().startswith("The change made the model worse")
        listed = page.locator("h2:text('What was measured') + ul > li").all_inner_texts()
        checks = [text for text in listed if "not judged" not in text]
        assert len(checks) == len(record["judges"])
        assert all("This measures" in one and "It went from" in one for one in checks)
        assert page.locator("h2:text('What was lost') ~ table").first.locator("td").count() > 0
        assert "Do not use this model" in page.inner_text("main")
