# Makes a release of the chosen branch, with the version in CMakeLists.txt.
# See docs/internals/releases.md.
name: Release
on:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish to GitHub, PyPI and npm once every check has passed
        type: boolean
        default: false
permissions:
  contents: read
concurrency: release

jobs:
  package:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update -qq && apt-get install -qq -y ca-certificates git
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: ci/test
      - run: ci/package --all
      - run: ci/release/try-source
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build-package

  try:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: build-package
      - run: python -m pip install --no-index --only-binary floatspec --find-links build-package floatspec
      - run: floatspec run --strict
      - run: python conformance/tests/platform/test_program.py "$(python -c 'import shutil; print(shutil.which("floatspec"))')"
      - run: npx --yes --package ./build-package/*-npm.tgz floatspec run --quick --only hash --python python

  github:
    if: ${{ inputs.publish }}
    needs: try
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: packages
          path: build-package
      - name: Tag a commit that has the programs' digests, and publish the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(sed -n 's/^project(floatspec VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
          awk -v heading="## $version" '/^## / { on = $0 == heading; next } on' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          test -s "$RUNNER_TEMP/notes.md"
          ci/release/list-programs build-package \
            "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/v$version" >ci/release/programs.txt
          git add ci/release/programs.txt
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR_ID+$GITHUB_ACTOR@users.noreply.github.com" \
            commit --message "Release $version"
          git tag "v$version"
          git push origin "v$version"
          gh release create "v$version" --verify-tag --notes-file "$RUNNER_TEMP/notes.md" build-package/*

  pypi:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - run: |
          sources=$(echo floatspec-*-sources.tar)
          mkdir dist
          mv ./*.whl "${sources%-sources.tar}.tar.gz" dist
      - uses: pypa/gh-action-pypi-publish@release/v1

  npm:
    needs: github
    runs-on: ubuntu-24.04
    environment: release
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: packages
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - run: npm publish ./*-npm.tgz
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
