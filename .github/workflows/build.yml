name: Test and build

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  linux:
    runs-on: ubuntu-latest
    # The app needs a C library as new as its builder's, so it is built on an older system than the runner's.
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install what the launcher does not
        run: |
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends \
            ca-certificates git python3 python3-venv python-is-python3 fonts-dejavu-core fonts-liberation \
            graphviz poppler-utils chromium npm xvfb openbox xdotool desktop-file-utils appstream shared-mime-info
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
      - run: python packaging/launch.py --test
      - name: Check the source
        run: |
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports
          npx --yes @biomejs/biome@2.6.11 ci
      - name: Build
        run: |
          DEBFULLNAME=$(git log -1 --format=%an) DEBEMAIL=$(git log -1 --format=%ae) python packaging/build.py wheel deb
          tar -C dist -czf dist/abgui-linux.tar.gz abgui
      - run: python packaging/launch.py --test -n0 -m built tests/packaging
      - uses: actions/upload-artifact@v4
        with:
          name: abgui-linux
          path: |
            dist/*.whl
            dist/*.tar.gz
            dist/*.deb

  # Windows and macOS have no copy of the licence texts that the app's notices quote.
  licences:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/upload-artifact@v4
        with:
          name: licences
          path: /usr/share/common-licenses

  others:
    name: ${{ matrix.system }}
    needs: licences
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, package: setup, file: "*-setup.exe" }
          - { system: macos, package: dmg, file: "*.dmg" }
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 45
    env:
      ABGUI_LICENCES: ${{ github.workspace }}/build/licences
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: licences
          path: build/licences
      - if: matrix.system == 'windows'
        run: choco install innosetup --no-progress --yes
      - run: python packaging/build.py wheel ${{ matrix.package }}
      - run: python packaging/launch.py --test -n0 -m built tests/packaging
      - uses: actions/upload-artifact@v4
        with:
          name: abgui-${{ matrix.system }}
          path: dist/${{ matrix.file }}
      - run: python packaging/launch.py --test
        env:
          # Qt's offscreen platform does not find the fonts of Windows by itself.
          QT_QPA_FONTDIR: ${{ matrix.system == 'windows' && 'C:/Windows/Fonts' || '' }}
