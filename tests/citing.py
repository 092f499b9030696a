"""Citing and following links through the handler that the browser uses."""

import json

import rulescore
from rulescore.browser import handle

ROOT = "https://example.org/strikes/"


def ask(request):
    while True:
        reply = json.loads(handle(json.dumps(request)))
        if "working" not in reply and "progress" not in reply:
            return reply


def subject(kind, fight, system="cook", **more):
    """`fight` is an example's name or an encounter's data. `more` go where they belong."""
    data = dict(rulescore.example(fight).data) if isinstance(fight, str) else fight
    own = ("systems", "question", "own_readings", *(("rounds",) if kind == "odds" else ()))
    setup = {key: value for key, value in more.items() if key not in own}
    return {
        "kind": kind,
        "root": ROOT,
        "setup": {"system": system, "encounter": data, **setup},
        **{key: value for key, value in more.items() if key in own},
    }


def cite(subject, **more):
    reply = ask({"kind": "cite", "subject": subject, **more})
    assert "error" not in reply, reply
    return reply


def follow(link):
    return ask({"kind": "link", "root": ROOT, "link": link})
