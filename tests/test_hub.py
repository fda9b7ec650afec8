"""The hub's start command, with a stand-in server. `make hub-check` tries it on a real hub."""

import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from traitlets.config import Config

CONFIGURATION = Path(__file__).parents[1] / "classroom/jupyterhub_config.py"


@pytest.mark.skipif(sys.platform != "linux", reason="the hub runs on Linux")
def test_a_server_has_a_memory_limit_and_none_of_the_students_settings(tmp_path, monkeypatch):
    greedy = f"{sys.executable} -c 'bytes(10**8); print(\"fits\"); bytes(10**9)'"
    for name, line in [("linreg-course", "true"), ("jupyterhub-singleuser", greedy)]:
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o700)
    (tmp_path / "etc/jupyter").mkdir(parents=True)
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    spawner = runpy.run_path(CONFIGURATION, {"c": Config()})["c"].Spawner
    assert spawner.disable_user_config is True and isinstance(spawner.mem_limit, str)

    given = spawner.environment | {"HOME": str(tmp_path), "MEM_LIMIT": str(5 * 10**8)}
    result = subprocess.run(spawner.cmd, env=given, capture_output=True, text=True)
    assert result.stdout == "fits\n" and "MemoryError" in result.stderr
