# Builds the add-on with each system's official toolchain, tests on the real systems, and assembles the zip.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # Any supported version gives the same binaries: see godot/binding/pinned_api.txt.
  BUILDING_GODOT: 4.6.3

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes git bzip2 ca-certificates
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {preset: linux-x86_64, os: ubuntu-24.04, conda: gxx_impl_linux-64=14 sysroot_linux-64=2.28, test: here}
          - {preset: linux-arm64, os: ubuntu-24.04-arm, conda: gxx_impl_linux-aarch64=14 sysroot_linux-aarch64=2.28, test: here}
          - {preset: web, os: ubuntu-24.04, conda: emscripten=4.0.9, wrapper: emcmake, test: node}
          - {preset: web-threads, os: ubuntu-24.04, conda: emscripten=4.0.9, wrapper: emcmake}
          - {preset: msvc, os: windows-2022, test: here}
          - {preset: xcode-arm64, os: macos-15, test: here}
          - {preset: xcode-x86_64, os: macos-15-intel, test: here}
          - {preset: ios, os: macos-15, test: simulator}
          - {preset: android-arm64, os: ubuntu-24.04}
          - {preset: android-arm32, os: ubuntu-24.04}
          - {preset: android-x86_32, os: ubuntu-24.04}
          - {preset: android-x86_64, os: ubuntu-24.04, test: emulator}
    runs-on: ${{ matrix.os }}
    env:
      PRESET: ${{ matrix.preset }}
      WRAPPER: ${{ matrix.wrapper }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with: {repository: google/highway, ref: 1.0.3, path: build/highway}
      - uses: actions/checkout@v4
        with: {repository: google/googletest, ref: v1.15.2, path: build/googletest}
      - uses: chickensoft-games/setup-godot@v2
        with: {version: "${{ env.BUILDING_GODOT }}", use-dotnet: false}
      - name: Give Godot the ending that Windows needs
        if: runner.os == 'Windows'
        run: cp "$GODOT" "$GODOT.exe" && echo "GODOT=$GODOT.exe" >> "$GITHUB_ENV"
      - if: matrix.preset == 'msvc'
        uses: ilammy/msvc-dev-cmd@v1
      - if: matrix.conda
        uses: mamba-org/setup-micromamba@v2
        with: {environment-name: toolchain, create-args: "${{ matrix.conda }}", micromamba-root-path: "${{ runner.temp }}/conda"}
      - if: matrix.conda
        run: echo "$RUNNER_TEMP/conda/envs/toolchain/bin" >> "$GITHUB_PATH"

      - name: Build the add-on
        run: |
          $WRAPPER cmake --preset "$PRESET" -DGRAZE_BUILD_ADDON=ON -DGRAZE_GODOT="$GODOT" \
            -DGRAZE_HIGHWAY_DIR="$GITHUB_WORKSPACE/build/highway" -DGRAZE_BUILD_TESTS=ON -DGRAZE_PORTABLE_TESTS=ON \
            -DGRAZE_GOOGLETEST_SOURCE="$GITHUB_WORKSPACE/build/googletest"
          cmake --build "build/$PRESET" --target graze_addon
      - uses: actions/upload-artifact@v4
        with: {name: "addon-${{ matrix.preset }}", path: "build/${{ matrix.preset }}/addons/graze", include-hidden-files: true}

      - name: Check the hashes and the lock
        if: matrix.test == 'here'
        run: |
          cmake --build "build/$PRESET" --target graze_determinism graze_lock_tests
          "build/$PRESET/tests/graze_determinism"
          "build/$PRESET/tests/graze_lock_tests"
      - name: Check the hashes under Node
        if: matrix.test == 'node'
        run: |
          cmake --build "build/$PRESET" --target graze_determinism
          node "build/$PRESET/tests/graze_determinism.js"
      - name: Check the hashes in the iOS simulator
        if: matrix.test == 'simulator'
        run: |
          cmake --preset ios -B build/simulator -DCMAKE_OSX_SYSROOT=iphonesimulator -DCMAKE_MACOSX_BUNDLE=OFF \
            -DGRAZE_HIGHWAY_DIR="$PWD/build/highway" -DGRAZE_BUILD_TESTS=ON -DGRAZE_GOOGLETEST_SOURCE="$PWD/build/googletest"
          cmake --build build/simulator --target graze_determinism
          phone=$(xcrun simctl create graze "iPhone 16")
          xcrun simctl bootstatus "$phone" -b
          xcrun simctl spawn "$phone" "$PWD/build/simulator/tests/graze_determinism"
      - name: Prepare the Android emulator
        if: matrix.test == 'emulator'
        run: |
          cmake --build "build/$PRESET" --target graze_determinism
          sudo chmod a+rw /dev/kvm
      - name: Check the hashes in the Android emulator
        if: matrix.test == 'emulator'
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          script: |
            adb push build/android-x86_64/tests/graze_determinism /data/local/tmp/
            adb shell /data/local/tmp/graze_determinism

  zip:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v4
        with: {pattern: addon-*, path: build/parts}
      - run: python3 -m tools.package build/parts/*
      - uses: actions/upload-artifact@v4
        with: {name: zip, path: dist/graze-*.zip}

  cases:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2022, macos-15, macos-15-intel]
        godot: [4.5.1, 4.6.3, 4.7.0]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.12"}
      - uses: chickensoft-games/setup-godot@v2
        with: {version: "${{ matrix.godot }}", use-dotnet: false}
      - name: Give Godot the ending that Windows needs
        if: runner.os == 'Windows'
        run: cp "$GODOT" "$GODOT.exe" && echo "GODOT=$GODOT.exe" >> "$GITHUB_ENV"
      - uses: actions/download-artifact@v4
        with: {name: zip, path: dist}
      - run: python -m zipfile --extract dist/graze-*.zip dist
      - run: python -m tools.cases --addon dist/addons/graze
      - if: startsWith(matrix.godot, '4.7')
        run: python -m tools.cases --addon dist/addons/graze tests/godot/godot_4_7
