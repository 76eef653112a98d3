# From the top of the repository:  docker build -f docker/Dockerfile --target check -t clkit .
ARG BASE=debian:bookworm-slim
ARG MICROMAMBA=mambaorg/micromamba:2.9.0
# An image of the `build` stage, to save compiling again where there is no layer cache.
ARG BUILD=build

FROM ${MICROMAMBA} AS micromamba

# No Debian release has both GCC 16 and CMake 4.4, so they come from conda-forge.
FROM ${BASE} AS toolchain
RUN apt-get update && apt-get install -y --no-install-recommends \
        ca-certificates git make ninja-build pkg-config libc6-dev ocl-icd-opencl-dev opencl-clhpp-headers \
        libfmt-dev libcxxopts-dev nlohmann-json3-dev libstb-dev libuv1-dev pocl-opencl-icd \
    && rm -rf /var/lib/apt/lists/*
COPY --from=micromamba /bin/micromamba /usr/local/bin/
COPY ci/install-gcc.sh /tmp/
RUN MAMBA_ROOT_PREFIX=/tmp/mamba MAMBA_SSL_VERIFY=/etc/ssl/certs/ca-certificates.crt \
        /tmp/install-gcc.sh /opt/toolchain 16 cmake=4.4 \
    && ln -s /opt/toolchain/wrappers/* /opt/toolchain/bin/cmake /opt/toolchain/bin/ctest /opt/toolchain/bin/cpack /usr/local/bin/ \
    && rm -rf /tmp/*

# Leaves in /stage all that the images add to Debian's packages.
FROM toolchain AS build
COPY . /src
RUN cmake -S /src -B /build -G Ninja -DBUILD_TESTING=OFF -DCLKIT_FETCH=OFF -DCLKIT_UNITY_BUILD=ON \
    && cmake --build /build \
    && DESTDIR=/stage cmake --install /build --strip \
    && /src/docker/stage-runtime.sh /stage \
    && rm -rf /build

FROM ${BUILD} AS built

FROM ${BASE} AS check
RUN apt-get update && apt-get install -y --no-install-recommends \
        pocl-opencl-icd ocl-icd-libopencl1 'libfmt[0-9]+$' '^libuv1(t64)?$' \
    && rm -rf /var/lib/apt/lists/*
COPY --from=built /stage /
RUN ldconfig
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 65534:65534
WORKDIR /tmp
ENTRYPOINT ["clkit"]

# The toolchain, with clkit installed.
FROM ${BUILD} AS ci
RUN cp -a /stage/. / && rm -rf /stage /src && ldconfig
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility

# PoCL stays the only registered driver: drivers that each bring an LLVM can crash one another.
FROM ci AS matrix
COPY ci/with-runtime.sh /usr/local/bin/with-runtime
RUN apt-get update && apt-get install -y --no-install-recommends mesa-opencl-icd oclgrind \
    && rm -rf /var/lib/apt/lists/* \
    && cd /etc/OpenCL && mkdir -p runtimes/pocl runtimes/rusticl runtimes/oclgrind \
    && cp vendors/pocl.icd runtimes/pocl/ && mv vendors/rusticl.icd runtimes/rusticl/ && rm -f vendors/mesa.icd \
    && find /usr/lib -name liboclgrind-rt-icd.so > runtimes/oclgrind/oclgrind.icd
