"""The `fear-bridge` command in this process, on a computer of its own."""

import json
import os
import shlex
import signal
import sys
from typing import NamedTuple

import pytest

from fear_bridge.cli import data_folder
from fear_bridge.cli.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Its state is in tmp_path/state, and it looks for Foundry only in tmp_path/FoundryVTT."""
    for name in [name for name in os.environ if name.startswith("FEAR_BRIDGE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("FEAR_BRIDGE_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("FEAR_BRIDGE_PORT", "0")
    monkeypatch.setattr(data_folder, "usual_places", lambda: [tmp_path / "FoundryVTT"])
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["fear-bridge", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def as_json(command):
    """What a command line prints with --json, or the values of some keys."""

    def ask(line, keys=None):
        code, out, err = command(*shlex.split(line), "--json")
        assert (code, err) == (0, "")
        facts = json.loads(out)
        return [facts[key] for key in keys.split()] if keys else facts

    return ask


@pytest.fixture
def refusal(command):
    """The message for a bad command line, which must exit 2 and print nothing else."""

    def ask(line):
        code, out, err = command(*shlex.split(line))
        assert (code, out, err.count("\n")) == (2, "", 1)
        return err

    return ask


@pytest.fixture
def foundry(tmp_path):
    """Foundry's user-data folder, in its usual place."""
    (tmp_path / "FoundryVTT/Data").mkdir(parents=True)
    return tmp_path / "FoundryVTT"
