"""run.py's own set-up, with the installer replaced by a record of what it is asked to do."""

import pytest

import run


@pytest.fixture
def installer(tmp_path, monkeypatch):
    for name, path in {"VENV": tmp_path, "VENV_PYTHON": tmp_path / "python", "STAMP": tmp_path / "installed"}.items():
        monkeypatch.setattr(run, name, path)
    asked, failing = [], set()

    def call(command, **_options):
        asked.append(command[2])
        run.VENV_PYTHON.touch()
        return int(command[2] in failing)

    monkeypatch.setattr(run.subprocess, "call", call)
    return asked, failing


def test_an_install_that_failed_is_made_again_and_a_whole_one_is_kept(installer, capsys):
    asked, failing = installer
    failing.add("pip")
    with pytest.raises(SystemExit):
        run.install()
    failing.clear()
    run.install()
    run.install()
    assert asked == ["venv", "pip", "venv", "pip"]
    assert capsys.readouterr().out == ""


def test_a_missing_or_old_dependency_is_noticed(monkeypatch):
    assert run.has_dependencies("test")
    for changed in ("shapely>=99.1", "shapely>=1.0,<2.0", "shapely-that-is-not-there>=2.1"):
        with monkeypatch.context() as patch:
            patch.setattr(run, "PROJECT", run.PROJECT.replace("shapely>=2.1", changed))
            assert not run.has_dependencies(None)


def test_the_tests_and_a_build_add_their_tools_once_and_playing_keeps_them(installer):
    asked, _failing = installer
    for extras in ("", "", "test", "", "test,build", "test,build", "test", ""):
        run.install(extras)
    assert asked == ["venv", "pip"] * 3
