"""No stylesheet or script needs a feature that Chrome 108, Firefox 108 or Safari 15.4 lacks."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

NEW_CSS = (
    r"light-dark\(|color-mix\(|\b(ok)?l(ch|ab)\(|(rgb|hsl|color)\(from ",
    r"(?<![\w-])(round|mod|rem|abs|pow|linear)\(",
    r"@(container|scope|property|starting-style)|subgrid|\d(cq[whib]|cqmin|cqmax|r?lh)\b",
    r"@media[^{]*[<>]|&|:user-(in)?valid|:popover-open|:nth-(last-)?child\([^)]* of |overflow[\w-]*: clip",
)
#: An old browser drops such a declaration, so the same rule must hold an older one first.
NEEDS_FALLBACK = {
    r'content: ("[^"]*") / ': r"content: \1;",
    r"([\w-]+): safe (\w+)": r"\1: \2;",
    r"(?<!-)(user-select|print-color-adjust|backdrop-filter):": r"-webkit-\1:",
}
NEW_SCRIPT = (
    r"AbortSignal\.(timeout|any)|Promise\.(withResolvers|try)|(Object|Map)\.groupBy|Array\.fromAsync",
    r"\.(toSorted|toReversed|toSpliced|with|union|intersection|difference|isSubsetOf)\(",
    r"\.(checkVisibility|showPopover|togglePopover|requestSubmit|showPicker|startViewTransition)\(",
    r"URL\.(canParse|parse)|requestIdleCallback|\.(keys|values|entries)\(\)\.(map|filter|find|some|toArray)\(",
    r"\(\?<[=!]|\bstatic \{|:has\(",
)


def sources(suffix):
    found = [path for app in ("players", "tournaments") for path in (ROOT / app).rglob(f"*.{suffix}")]
    return [pytest.param(path.read_text(encoding="utf-8"), id=path.name) for path in sorted(found)]


def css_faults(text):
    text = re.sub(r"/\*.*?\*/|@supports[^{]*\{(?:[^{}]*\{[^{}]*\})*\s*\}", "", text, flags=re.DOTALL)
    faults = [found[0] for pattern in NEW_CSS for found in re.finditer(pattern, text)]
    for rule in text.split("}"):
        for pattern, older in NEEDS_FALLBACK.items():
            faults += [found[0] for found in re.finditer(pattern, rule) if found.expand(older) not in rule]
    return faults


@pytest.mark.parametrize("text", sources("css"))
def test_a_stylesheet_keeps_new_features_behind_supports_or_a_fallback(text):
    assert css_faults(text) == []


@pytest.mark.parametrize("text", sources("js"))
def test_a_script_calls_nothing_new(text):
    assert [found[0] for pattern in NEW_SCRIPT for found in re.finditer(pattern, text)] == []


def test_the_search_tells_a_bare_feature_from_a_guarded_one():
    assert css_faults('a { color: light-dark(#000, #fff); content: "+" / ""; }') == [
        "light-dark(",
        'content: "+" / ',
    ]
    assert (
        css_faults('@supports (width: 1cqw) { a { width: 1cqw; } } b { content: "+"; content: "+" / ""; }')
        == []
    )
