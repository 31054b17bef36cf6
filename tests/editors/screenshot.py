"""Takes the README's picture: `make screenshot`, or `screenshot.py FILE.png [THEME]` after `make vsix`."""

import sys
import sysconfig
import tempfile
from pathlib import Path

from code_server import expect, vs_code

ROOT = Path(__file__).parents[2]


def main(picture, theme="Dark Modern"):
    settings = {
        "breadcrumbs.enabled": False,
        "editor.fontFamily": "DejaVu Sans Mono",
        "editor.stickyScroll.enabled": False,
        "workbench.activityBar.location": "hidden",
        "workbench.colorTheme": theme,
    }
    with tempfile.TemporaryDirectory() as scratch:
        workspace = Path(scratch, "kernels")
        workspace.mkdir()
        text = (ROOT / "examples/matmul.mlir").read_text()
        (workspace / "matmul.mlir").write_text(text)
        with vs_code(
            ROOT / "dist/mlir-ls.vsix",
            Path(scratch, "home"),
            workspace,
            "matmul.mlir",
            programs={"mlir-ls": Path(sysconfig.get_path("scripts"), "mlir-ls")},
            settings=settings,
            viewport={"width": 1000, "height": 689},
            device_scale_factor=1.5,
        ) as window:
            window.wait_for_status("is running")
            window.press("Control+B")
            window.go_to(22, 40)
            window.press("Delete")
            expect(window.errors).to_have_count(1)
            window.press("Escape")
            expect(window.hover()).to_contain_text("%partial")
            window.page.wait_for_timeout(2000)  # For hints and semantic colours, and the hover's fading in.
            window.page.screenshot(path=picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
