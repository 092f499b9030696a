"""What a reader sees on running an example. tests/browser/test_examples.py has it in Pyodide."""

import sys

import pytest

from sitebuild.runtime import prompt


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr("builtins._", None, raising=False)
    return lambda *code: (prompt.run(*code), capsys.readouterr().out)


def test_values_are_shown_as_at_the_prompt(run):
    code = "'a'\nNone\nfor n in (1, 2):\n    n\ndef f():\n    3\nf()\n_ + 2"
    assert run(code) == (True, "'a'\n1\n2\n4\n")
    assert run("") == (True, "")


def test_a_traceback_has_only_the_readers_lines(run):
    code = "import rulescore\ntry:\n    rulescore.example('x')\nexcept ValueError:\n    1 / 0"
    finished, output = run(code)
    assert not finished
    assert [line.strip() for line in output.splitlines() if "File" in line] == [
        'File "<example>", line 3, in <module>',
        'File "<example>", line 5, in <module>',
    ]
    assert "    rulescore.example('x')\n" in output
    assert "^" not in output
    assert output.endswith("ZeroDivisionError: division by zero\n")


def test_a_slip_of_syntax_is_pointed_at(run):
    finished, output = run("print(1)\nprint(“a”)")
    assert not finished
    assert output.startswith('  File "<example>", line 2\n    print(“a”)\n          ^\nSyntaxError')


def test_to_exit_is_an_error_only_with_a_complaint(run):
    assert run("1\nraise SystemExit\n2") == (True, "1\n")
    assert run("raise SystemExit('no')")[1].endswith("SystemExit: no\n")


def test_the_cells_above_are_heard_only_if_they_fail(run):
    assert run("a + b", "a = 1\nprint(a)", "b = 2\nb") == (True, "3\n")
    assert 'File "<cell 2>", line 1' in run("a", "a = 1", "b = c")[1]
