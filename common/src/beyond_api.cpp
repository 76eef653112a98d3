#include <clkit/sample.hpp>

void run(clkit::Sample& /*sample*/) { throw clkit::Unsupported("this build of clkit keeps to the OpenCL 1.2 API"); }
