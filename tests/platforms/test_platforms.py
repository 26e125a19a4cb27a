"""Tests that need more than pytest. .ci/run installs what they use."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright
from support import ROOT

import gdlite


def output(*command, cwd=ROOT, **environment):
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **environment}
    return subprocess.check_output(command, cwd=cwd, env=environment).decode()


@pytest.mark.parametrize(
    "command", [("pypy3", "tests/platforms/probe.py"), ("node", "tests/platforms/pyodide.cjs")]
)
def test_other_pythons_agree(command):
    expected = output(sys.executable, "tests/platforms/probe.py", PYTHONPATH=str(ROOT))
    assert expected.startswith("doctests failed and run: 0 ") and "511.583516" in expected
    assert output(*command, PYTHONPATH=str(ROOT)) == expected


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_once_installed(tmp_path, source):
    package, scripts = f"git+{ROOT.as_uri()}", tmp_path / "venv/bin"
    output(sys.executable, "-m", "venv", tmp_path / "venv")
    if source == "wheel":
        output(scripts / "pip", "wheel", "-q", "-w", tmp_path, package)
        (package,) = tmp_path.glob("*.whl")
    output(scripts / "pip", "install", "-q", package)
    assert "511.584" in output(
        scripts / "gdlite", "fit", "--example", "--predict=200", cwd=tmp_path
    )
    assert "batch_descent" in output(scripts / "gdlite", "formulas", cwd=tmp_path)
    assert list(tmp_path.glob("venv/lib/*/site-packages/gdlite/py.typed"))


def test_the_slider_moves_the_line_and_the_point_together(tmp_path):
    report = tmp_path / "report.html"
    gdlite.fit(gdlite.example(), scale="standard", rate=0.3, steps=6).save(report)

    def showing(page):
        shapes = page.locator("g[data-frame]:not([style*=none]) path").all()
        caption = page.locator("p[data-frame]:visible").inner_text()
        return [*(shape.get_attribute("d") for shape in shapes), caption]

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, plain = (browser.new_page(java_script_enabled=on) for on in (True, False))
        for each in (page, plain):
            each.goto(report.as_uri())
        last = showing(page)
        assert len(last) == 3 and last[2].startswith("Step 6 of 6") and showing(plain) == last
        page.locator("input").press("Home")
        first = showing(page)
        assert first[2].startswith("Step 0") and all(a != b for a, b in zip(first, last))
        assert len(first) == 3 and not plain.locator("input").is_visible()
