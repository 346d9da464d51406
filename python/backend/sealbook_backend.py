"""The package's build backend: maturin, once the built app lies in the package.

The app is built with `cargo xtask site`, unless SEALBOOK_BUILT_SITE names a folder that holds it already.
"""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

ROOT = Path(__file__).resolve().parents[2]
PACKAGED_SITE = ROOT / "python" / "sealbook" / "site"

Settings = Mapping[str, Any] | None

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    put_site_in_package()
    return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    put_site_in_package()
    return maturin.build_editable(wheel_directory, config_settings, metadata_directory)


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    put_site_in_package()
    return maturin.build_sdist(sdist_directory, config_settings)


def put_site_in_package() -> None:
    # A source distribution has the built app, and not its source.
    if (ROOT / "PKG-INFO").exists():
        return
    site = built_site()
    shutil.rmtree(PACKAGED_SITE, ignore_errors=True)
    shutil.copytree(site, PACKAGED_SITE)


def built_site() -> Path:
    if named := os.environ.get("SEALBOOK_BUILT_SITE"):
        site = ROOT / named
        if not (site / "index.html").is_file():
            raise SystemExit(f"SEALBOOK_BUILT_SITE: {site} has no index.html. Name the folder of a built app.")
        return site

    cargo = shutil.which("cargo")
    if cargo is None:
        raise SystemExit(
            "Building Sealbook needs Rust. Install it from https://rustup.rs, or install a release's wheel."
        )
    subprocess.run([cargo, "xtask", "site"], cwd=ROOT, check=True)
    return ROOT / "dist"
