# The installed tree. It can be moved: clkit finds the rest from its own place (tools/clkit/support/paths.hpp).
get_property(samples GLOBAL PROPERTY CLKIT_SAMPLES)
get_property(workers GLOBAL PROPERTY CLKIT_WORKERS)

install(TARGETS clkit DESTINATION bin)
# Names such as `scan` and `blur` do not belong on the PATH.
install(TARGETS ${samples} ${workers} DESTINATION libexec/clkit)
install(DIRECTORY ../common ../samples ../exercises DESTINATION share/clkit)
install(DIRECTORY ../docs DESTINATION share/clkit)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/clkit)
install(FILES ../LICENSE DESTINATION share/doc/clkit RENAME copyright)

configure_file(clkit.1.in clkit.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clkit.1 DESTINATION share/man/man1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(clkitConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES clkitConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/clkitConfigVersion.cmake DESTINATION share/cmake/clkit)

string(TOLOWER "clkit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "The clkit contributors")
set(CPACK_PACKAGE_DESCRIPTION
    "Tells whether OpenCL works on this machine, why not, and how fast it is,\nand teaches it through samples that verify their results.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "ocl-icd-opencl-dev, opencl-clhpp-headers, libfmt-dev, libcxxopts-dev, nlohmann-json3-dev, libstb-dev")
include(CPack)
