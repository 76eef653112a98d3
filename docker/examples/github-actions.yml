# Tests your OpenCL project on three runtimes, with no GPU. Build clkit's `matrix` image, push it to your registry, and
# name it in the repository variable CLKIT_IMAGE.
name: OpenCL
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    container: ${{ vars.CLKIT_IMAGE }}
    strategy:
      fail-fast: false
      matrix:
        runtime: [pocl, rusticl, oclgrind]
    steps:
      - uses: actions/checkout@v5
      - run: cmake -B build && cmake --build build --parallel
      - run: with-runtime ${{ matrix.runtime }} ctest --test-dir build --output-on-failure
