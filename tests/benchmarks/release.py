"""The first release, unpacked to be timed in the same run."""

import subprocess
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

RELEASE = "febc694"
ROOT = Path(__file__).parents[2]


@contextmanager
def unpacked():
    with TemporaryDirectory() as folder:
        ZipFile(BytesIO(subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT))).extractall(
            folder
        )
        yield Path(folder)
