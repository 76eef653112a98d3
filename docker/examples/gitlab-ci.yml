# Tests your OpenCL project on three runtimes, with no GPU. Build clkit's `matrix` image, push it to your registry, and
# name it in the CI variable CLKIT_IMAGE.
test:
  image: $CLKIT_IMAGE
  parallel:
    matrix:
      - RUNTIME: [pocl, rusticl, oclgrind]
  script:
    - cmake -B build && cmake --build build --parallel
    - with-runtime "$RUNTIME" ctest --test-dir build --output-on-failure
