"""Install what a target needs into .venv, at the pinned versions, and then run it.

python3 start.py demo | test | paper | verify | any other target [further arguments]
"""

# Any Python 3 must be able to read this file, so that it can say which version it needs.
import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PINS = ROOT / "envs" / "requirements.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
STAMP = VENV / "installed.json"
SUPPORTED = "Python 3.14 and 3.15, on Linux or on a Mac with Apple silicon and macOS 12 or later"
# Only the Tube paper's study of sentences needs the extra `text`.
TARGETS_WITH_TEXT = {"paper", "paper_full", "tube", "tube_full", "verify", "reference"}


def extras_for(target, arguments):
    """Name the optional dependencies that a `target` needs when it is run with `arguments`."""
    extras = set()
    if target == "test":
        extras.add("dev")
    for word in [target, *arguments]:
        if word.replace("verify_", "") in TARGETS_WITH_TEXT:
            extras.add("text")
        if word.startswith(("--profile", "--executor")):
            extras.add("cluster")
    return extras


def obstacle(extras):
    """Say why the pinned libraries, with these `extras`, cannot be installed here; else None."""
    python = sys.version_info[:2]
    if not (3, 14) <= python <= (3, 15):
        return f"This is Python {platform.python_version()}."
    if python == (3, 15) and "text" in extras:
        return (
            "This target embeds sentences with ONNX Runtime, which is not yet built for Python "
            "3.15. Run it with Python 3.14."
        )
    if sys.platform not in ("linux", "darwin"):
        return "This system is neither Linux nor macOS. On Windows, use WSL."
    if sys.platform == "darwin":
        macos = int(platform.mac_ver()[0].split(".")[0])
        if platform.machine() != "arm64":
            return "This Python is for Intel Macs, for which JAX is no longer built."
        if macos < 12:
            return "LightGBM is not built for this version of macOS."
        if macos < 14 and "text" in extras:
            return "This target embeds sentences with ONNX Runtime, which needs macOS 14."
    if shutil.which("cc") is None:
        return "One of Snakemake's libraries must be built, so install a C compiler."
    return None


def set_up(extras):
    """Make .venv hold roadtest with these `extras`, and with any that it already has."""
    inputs = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    checksum = hashlib.sha256(inputs).hexdigest()
    installed = {"checksum": "", "extras": []}
    if STAMP.is_file() and PYTHON.exists():
        installed = json.loads(STAMP.read_text())
    if installed["checksum"] == checksum and extras <= set(installed["extras"]):
        return

    problem = obstacle(extras)
    if problem:
        sys.exit(f"{problem}\nroadtest supports {SUPPORTED}.")
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    version = list(sys.version_info[:2])
    if installed.get("python") != version:
        # Another Python may have made .venv, and venv would keep the links to it.
        for path in [STAMP, *VENV.glob("bin/python*")]:
            path.unlink(missing_ok=True)
        venv.create(VENV, with_pip=True, symlinks=True)
        installed["extras"] = []
    extras = sorted(extras | set(installed["extras"]))
    project = f".[{','.join(extras)}]" if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-c", PINS, "-e", project]):
        sys.exit("The install failed. Mend what pip reports above, and run the same command again.")
    STAMP.write_text(json.dumps({"checksum": checksum, "extras": extras, "python": version}))


def main(target, *arguments):
    """Set up .venv, and become the command that runs `target` with further `arguments`."""
    os.chdir(ROOT)
    set_up(extras_for(target, arguments))
    command = ["pytest", "-n", "2"] if target == "test" else ["roadtest", "run", target]
    if target in TARGETS_WITH_TEXT:  # These are the long runs. profiles/default says why.
        command += ["--max-jobs-per-timespan", "500/30s"]
    os.execv(PYTHON, [PYTHON, "-m", *command, *arguments])


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
