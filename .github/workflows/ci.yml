name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  job:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        script:
          - test
          - jobs/lint
          - jobs/runtimes
          - jobs/loaders
          - jobs/gcc13
          - jobs/clang22
          - jobs/sanitizers
          - jobs/fetch
          - jobs/32bit
          - jobs/windows
          - jobs/packages
          - jobs/bare_root
          - jobs/images
    steps:
      - uses: actions/checkout@v5
      - run: docker build -f docker/Dockerfile --target toolchain -t toolchain .
      # Privileged, because some jobs make roots and images of their own.
      - run: >
          docker run --privileged --volume "$PWD:/clkit" --workdir /clkit toolchain
          sh -c 'git config --global safe.directory "*" && ci/${{ matrix.script }}.sh'
