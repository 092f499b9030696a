"""The released code, against which the present code is timed."""

import shutil
import subprocess
from pathlib import Path

from support.steps import ROOT

COMMIT = "d98fb45"


def checkout() -> Path:
    """Unpacked from this clone's history, the first time that it is wanted."""
    folder = ROOT / ".cache/released" / COMMIT
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        archive = folder.with_suffix(".zip")
        subprocess.run(["git", "archive", "--output", archive, COMMIT], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        archive.unlink()
    return folder
