"""What the build hands to the browser."""

import hashlib
import json
import marshal
import os
import re
import subprocess
import sys
import zlib

import pytest
from mkdocs.exceptions import PluginError

import rulescore
from rulescore.browser import handle
from rulescore.systems import registry
from sitebuild.runtime import catalogues, pyodide
from sitebuild.runtime.bundle import bundle, package_files

BUNDLED = ["browser.py", "examples/__init__.py", "render/pages/cli.py"]
LEFT_OUT = [
    "__init__.py",
    "cli.py",
    "model/a.tsv",
    "examples/a.toml",
    "render/__pycache__/a.pyc",
    ".DS_Store",
]


def digest(content):
    return hashlib.sha256(content).hexdigest()[:12]


def write_package(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"# {name}")
    return folder


def test_the_packs_leave_out_what_no_fight_needs(tmp_path):
    files = package_files(write_package(tmp_path, BUNDLED + LEFT_OUT))
    assert [*files] == [f"rulescore/{name}" for name in BUNDLED]


def test_the_bundle_depends_on_the_sources_alone(tmp_path, monkeypatch):
    def bundle_of(package):
        monkeypatch.setattr("sitebuild.runtime.bundle.PACKAGE", package)
        monkeypatch.setattr("sitebuild.runtime.bundle._examples_archive", bytes)
        return bundle(local=False, compiled=False)

    one = write_package(tmp_path / "one", BUNDLED)
    other = write_package(tmp_path / "other", BUNDLED[::-1])
    os.utime(other / "browser.py", (1e9, 1e9))
    (other / "browser.py").chmod(0o700)
    assert bundle_of(one) == bundle_of(other)
    (other / "browser.py").write_text("# changed")
    assert bundle_of(one) != bundle_of(other)


def test_without_node_the_manifest_names_the_cdn_and_the_files_beside_it():
    files, manifest = bundle(local=False, compiled=False)
    assert re.fullmatch(r"https://cdn\.jsdelivr\.net/pyodide/v[\d.]+/full/", manifest["pyodide"])
    assert manifest["library"].startswith(manifest["pyodide"])
    tables = catalogues.tables()
    assert {name: files.pop(manifest["catalogues"] + name) for name in tables} == tables
    assert manifest["catalogues"].startswith(digest(b"".join(tables.values())))
    assert set(files) == {manifest["packs"]["round"], manifest["unpacker"], manifest["examples"]}
    for address, content in files.items():
        assert address.startswith(digest(content))


def test_a_local_build_without_pyodide_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setattr(pyodide, "FROM_NPM", tmp_path)
    with pytest.raises(PluginError, match="npm ci"):
        bundle(local=True, compiled=False)


def test_a_round_loads_no_system_but_its_own_and_its_parent():
    script = """if True:
        import json, sys
        from rulescore.browser import handle
        reply = json.loads(handle(sys.argv[1]))
        print(reply["fight"]["system"], *(name for name in sys.modules if ".systems." in name))
    """
    setup = {"system": "cook", "encounter": rulescore.example("gatehouse").data}
    request = json.dumps({"kind": "round", "setup": setup, "root": ""})
    played, *loaded = subprocess.check_output([sys.executable, "-c", script, request]).split()
    assert played == b"cook"
    homes = {b".".join(name.split(b".")[2:4]).decode() for name in loaded}
    assert {home.partition(".")[0] for home in homes} == {"registry", "basic"}
    books = {place.partition(":")[0] for place in registry._HOMES.values()}
    assert homes & books == {"basic.moldvay", "basic.cook"}


IN_THE_BROWSER = """if True:
    import json, sys, types
    from pathlib import Path
    unpacked, folder, *requests = sys.argv[1:]
    sys.path.insert(0, unpacked)
    def catalogue(file):
        fetched.append(file)
        return Path(folder, file).read_text(encoding="utf-8")
    sys.modules["downloads"] = types.SimpleNamespace(catalogue=catalogue)
    from rulescore.browser import handle
    for request in requests:
        fetched = []
        print(json.dumps([json.loads(handle(request))["html"], fetched]))
"""


def test_the_packed_package_fetches_only_the_catalogues_that_a_fight_needs(tmp_path):
    fights = [
        ("adnd1", {"action": "attack"}, []),
        ("adnd1", {"casting_time": 3}, []),
        ("adnd2-group", {"spell": "light", "traits": ["cleric"]}, []),
        ("dnd5", {"spell": "cure light wounds"}, []),
        ("cook", {"spell": "flame strike"}, []),
        ("cook", {"spell": "striking"}, ["names.tsv", "bx.tsv"]),
        ("cook", {"spell": "snake charm"}, []),
        ("dnd5", {"spell": "hex"}, ["srd51.tsv", "srd52.tsv"]),
    ]
    requests = []
    for system, keys, _ in fights:
        cast = [
            {"name": "Mira", "side": "a", "action": "cast"} | keys,
            {"name": "Orc", "side": "b"},
        ]
        setup = {"system": system, "seed": 1, "encounter": {"combatant": cast}}
        requests.append(json.dumps({"kind": "round", "setup": setup, "root": ""}))
    files, manifest = bundle(local=False, compiled=False)
    for path, content in marshal.loads(zlib.decompress(files[manifest["packs"]["round"]])).items():
        if path.startswith("rulescore/"):
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_bytes(content)
    # Without it, the checkout's own package would be preferred.
    (tmp_path / "rulescore/__init__.py").touch()
    command = [sys.executable, "-c", IN_THE_BROWSER, tmp_path, catalogues.FOLDER, *requests]
    replies = [json.loads(line) for line in subprocess.check_output(command).splitlines()]
    assert [fetched for _, fetched in replies] == [wanted for *_, wanted in fights]
    assert [html for html, _ in replies] == [json.loads(handle(each))["html"] for each in requests]
