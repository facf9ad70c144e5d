"""The `run` script, with real venv and pip, on a project small enough to install with no network."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'

BACKEND = r"""
import os, pathlib, zipfile

def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    with open("builds", "a") as builds:
        builds.write("x")
    if os.environ.get("BUILD") == "fails":
        raise RuntimeError("no network")
    if os.environ.get("BUILD") == "is killed":
        os.killpg(0, 9)
    name = "canonry-0-py3-none-any.whl"
    scripts = "".join(f"{s} = program:main\n" for s in ("canonry", "pytest", "ruff", "mypy", "lint-imports"))
    with zipfile.ZipFile(pathlib.Path(wheel_directory, name), "w") as wheel:
        wheel.writestr("canonry.pth", os.getcwd())
        for file, text in {
            "METADATA": "Metadata-Version: 2.1\nName: canonry\nVersion: 0\nProvides-Extra: dev\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[console_scripts]\n" + scripts,
            "RECORD": "",
        }.items():
            wheel.writestr(f"canonry-0.dist-info/{file}", text)
    return name
"""

PROGRAM = """
import json, os, pathlib, sys

def main():
    name, arguments = pathlib.Path(sys.argv[0]).stem, sys.argv[1:]
    if arguments == ["schema"]:
        return print("type Query")
    print(json.dumps({"call": [name, *arguments], "cwd": os.getcwd(), "pid": os.getpid()}), flush=True)
    if arguments == ["read"]:
        sys.stdin.read()
    return 7 if name == os.environ.get("FAILS") else 0
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def start(project, *arguments, cwd=None, **environment):
    return subprocess.Popen(
        [sys.executable, project / "run", *arguments],
        cwd=cwd or project,
        env=os.environ | {"PIP_NO_INDEX": "1"} | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def run(project, *arguments, **options):
    process = start(project, *arguments, **options)
    out, err = process.communicate()
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def builds(project):
    return len((project / "builds").read_text())


def edit_pyproject(project):
    with (project / "pyproject.toml").open("a") as file:
        file.write("# edited\n")


@pytest.fixture(scope="module")
def fresh_clone(tmp_path_factory):
    project = tmp_path_factory.mktemp("run") / "a clone"
    (project / "api").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "run", project)
    for name, text in {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "program.py": PROGRAM}.items():
        (project / name).write_text(text)
    racers = [start(project, "demo"), start(project, "demo")]
    return project, [racer.communicate()[0] for racer in racers], builds(project)


@pytest.fixture
def project(fresh_clone):
    return fresh_clone[0]


def test_two_first_runs_at_once_install_once_and_keep_stdout_for_the_command(fresh_clone):
    _, outputs, installs = fresh_clone

    assert [json.loads(output)["call"] for output in outputs] == [["canonry", "demo"]] * 2
    assert installs == 1


def test_arguments_working_directory_and_exit_status_pass_through(project, tmp_path):
    result = run(project, "import", "my notes.md", "", cwd=tmp_path, FAILS="canonry")

    said = json.loads(result.stdout)
    assert (said["call"], Path(said["cwd"])) == (["canonry", "import", "my notes.md", ""], tmp_path)
    assert (result.returncode, result.stderr) == (7, "")


@posix_only
def test_a_signal_reaches_the_command_itself(project):
    with start(project, "read") as process:
        assert json.loads(process.stdout.readline())["pid"] == process.pid
        process.terminate()
        assert process.wait() == -signal.SIGTERM


def test_an_edit_reinstalls_and_test_tools_wait_until_they_are_needed(project):
    edit_pyproject(project)

    notices = [run(project, command).stderr.partition(" into ")[0] for command in ("demo", "test") * 2]

    assert notices == ["Installing Canonry", "Installing Canonry and its test tools", "", ""]


def test_docs_runs_the_builder_of_the_checkout_from_any_folder(project, tmp_path):
    for folder, said in ((project, "ours"), (tmp_path, "theirs")):
        (folder / "tools").mkdir()
        (folder / "tools" / "manual.py").write_text(f"import sys; print({said!r}, *sys.argv[1:])")

    assert run(project, "docs", "--wiki", "out", cwd=tmp_path, PYTHONPATH="").stdout == "ours --wiki out\n"


def test_pytest_runs_from_the_root_unless_given_a_path(project, tmp_path):
    (tmp_path / "test_here.py").touch()

    whole = json.loads(run(project, "test", "-x", cwd=tmp_path).stdout)
    one = json.loads(run(project, "test", "test_here.py::test_it", cwd=tmp_path).stdout)

    assert (whole["call"], Path(whole["cwd"])) == (["pytest", "-x"], project)
    assert Path(one["cwd"]) == tmp_path


@pytest.mark.parametrize(
    ("snapshot", "failing", "status", "verdict"),
    [
        ("type Query\n", "", 0, "All checks passed"),
        ("type Stale\n", "", 1, "Failed: schema snapshot"),
        ("type Query\n", "ruff", 1, "Failed: ruff check, ruff format --check"),
    ],
)
def test_check_runs_every_check_and_names_those_that_fail(project, snapshot, failing, status, verdict):
    (project / "api" / "schema.graphql").write_text(snapshot)

    result = run(project, "check", FAILS=failing)

    lines = result.stdout.splitlines()
    calls = [json.loads(line)["call"] for line in lines if line.startswith("{")]
    assert calls == [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
    assert (result.returncode, lines[-1]) == (status, verdict)


def test_a_failed_install_is_tried_again_and_keeps_what_was_installed(project):
    edit_pyproject(project)
    (project / ".venv" / "kept").touch()

    failed = run(project, "demo", BUILD="fails")

    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Could not install Canonry" in failed.stderr
    assert run(project, "demo").returncode == 0
    assert (project / ".venv" / "kept").exists()


@posix_only
def test_a_killed_install_is_done_again_from_nothing(project):
    edit_pyproject(project)
    (project / ".venv" / "half a package").touch()

    assert run(project, "demo", BUILD="is killed").returncode == -signal.SIGKILL
    assert run(project, "demo").returncode == 0
    assert not (project / ".venv" / "half a package").exists()


def test_an_old_python_is_told_which_version_it_needs(project):
    pretend = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run')"

    result = subprocess.run([sys.executable, "-c", pretend], cwd=project, capture_output=True, text=True)

    assert result.returncode == 1
    assert result.stderr.startswith("Canonry needs Python 3.11 or later")
