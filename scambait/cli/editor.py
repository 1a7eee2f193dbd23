import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from scambait.jobs.briefing import Refusal


def read_body(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8; the draft is unchanged") from error


def edited(text: str) -> str:
    editor = os.environ.get("EDITOR") or os.environ.get("VISUAL") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "reply.txt"
        path.write_text(f"{text}\n", encoding="utf-8")
        try:
            subprocess.run([*shlex.split(editor), str(path)], check=True)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            raise Refusal(f"the editor ({editor}) failed; the draft is unchanged") from error
        return read_body(path)
