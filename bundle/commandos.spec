"""PyInstaller's recipe for the folder that runs with no Python, and its archive: `python3 run.py build`."""

import io
import platform
import re
import shutil
import sys
import tomllib
from pathlib import Path

import pygame
from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

HERE = Path(CONF["specpath"])
ROOT = HERE.parent
NAME = "Commandos"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def our_modules():
    """All of them, since rules, commands and jobs are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in sorted(ROOT.glob("commandos/**/*.py")))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def our_files():
    """Where a wheel has them."""
    for source, place in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].items():
        yield str(ROOT / source), place if (ROOT / source).is_dir() else str(Path(place).parent)


def licences():
    names = (re.match(r"[\w-]+", each)[0] for each in PROJECT["project"]["dependencies"])
    return [found for name in names for found in copy_metadata(name, recursive=True)]


def is_needed(entry):
    """Babel knows a thousand languages."""
    path = Path(entry[0])
    return path.parent.name != "locale-data" or path.stem in ("root", "en", "fr") or path.suffix != ".dat"


def icon_file():
    pygame.image.save(pygame.image.load_sized_svg(ROOT / "assets/icon.svg", (256, 256)), png := io.BytesIO(), "a.png")
    Image.open(png).save(path := Path(CONF["workpath"], "icon.ico"))
    return str(path)


programs = {NAME: "desktop", "commandos-terminal": "terminal"}
found = Analysis(
    [str(HERE / f"{script}.py") for script in programs.values()],
    pathex=[str(ROOT)],
    hiddenimports=our_modules(),
    datas=[*our_files(), *licences(), *collect_data_files("chardet")],
    excludes=["tkinter", "setuptools", "pkg_resources", "pytest", "hypothesis", "mypy", "networkx"],
)
modules, hooks = PYZ(found.pure), [each for each in found.scripts if each[0] not in programs.values()]
executables = [
    EXE(
        modules,
        [*hooks, *(each for each in found.scripts if each[0] == script)],
        name=name,
        console=script == "terminal",
        icon=icon_file() if sys.platform == "win32" else None,
        exclude_binaries=True,
    )
    for name, script in programs.items()
]
folder = Path(COLLECT(*executables, found.binaries, list(filter(is_needed, found.datas)), name=NAME).name)
shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
shutil.copy(HERE / "LISEZ-MOI.txt", folder)
if sys.platform != "win32":  # where a program holds no icon, and a launcher names one
    shutil.copy(ROOT / "assets/icon.svg", folder)
archive = folder.with_name(f"{NAME}-{platform.system()}")
print(shutil.make_archive(str(archive), "zip" if sys.platform == "win32" else "gztar", folder.parent, NAME))
