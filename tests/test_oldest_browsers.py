"""The lint refuses what the oldest browsers lack."""

import json
import os
import subprocess

from scripts.support.environment import NPM
from scripts.support.steps import ROOT

TOO_NEW = [
    "document.body.checkVisibility();",
    'URL.canParse("");',
    "Promise.withResolvers();",
    "Object.groupBy([], String);",
    "AbortSignal.any([]);",
    "new Set().union(new Set());",
    "new Blob().bytes();",
    "document.startViewTransition();",
    "new URLPattern();",
    "requestIdleCallback(close);",
]
OLD_ENOUGH = ['new DecompressionStream("gzip");', "document.body.checkVisibility?.();"]


def refused(name, lines, **variables):
    """The lines that ESLint finds fault with, were they a file among the site's assets."""
    eslint = (NPM, "exec", "--no", "--", "eslint", "--config=scripts/eslint.config.js")
    linted = subprocess.run(
        [*eslint, "--format=json", "--stdin", f"--stdin-filename=docs/assets/{name}"],
        input="\n".join(lines).encode(),
        cwd=ROOT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
    )
    [report] = json.loads(linted.stdout)
    return [lines[each["line"] - 1] for each in report["messages"]]


def test_new_globals_and_methods_are_refused():
    assert refused("js/trial.js", [*TOO_NEW, *OLD_ENOUGH]) == TOO_NEW


def test_new_syntax_is_refused():
    lines = ["/(?<=a)b/u.test(name);", "/[a--b]/v.test(name);"]
    assert refused("js/trial.js", lines) == lines[1:]


def test_the_list_of_browsers_decides():
    lines = ["[].toReversed();"]  # Firefox has it from 115.
    assert refused("js/trial.js", lines, BROWSERSLIST="Firefox >= 114") == lines
    assert refused("js/trial.js", lines, BROWSERSLIST="Firefox >= 115") == []


def test_new_styles_are_refused_unless_guarded():
    too_new = [
        "a { position-area: top; }",
        "a { width: round(1.5px, 1px); }",
        "a { width: 1rcap; }",
        "a { p:popover-open { margin: 0; } }",
        "a::details-content { margin: 0; }",
        "@starting-style { a { margin: 0; } }",
        "@media (scripting: enabled) { a { margin: 0; } }",
    ]
    guarded = "@supports (position-area: top) { a { position-area: top; } }"
    assert refused("css/trial.css", [*too_new, guarded]) == too_new
