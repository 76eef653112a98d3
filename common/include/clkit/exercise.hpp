#pragma once

#include <clkit/sample.hpp>

namespace clkit {

// Verifies the result of a kernel that a learner writes. Where it is wrong, says what to do next.
template <typename T, typename Expected>
void mark(Sample& sample, const Source& kernel, const cl::Buffer& result, const Expected& expected,
          std::string_view hint) {
    try {
        sample.verify<T>(result, expected);
    } catch (const WrongResult& mistake) {
        if (!sample.program_text({kernel}).contains("TODO")) throw WrongResult("{}\nHint: {}.", mistake.what(), hint);
        throw WrongResult(
            "{}\n{} is not solved yet: put your code in place of its TODO. Then build again, or just run with "
            "--kernel-dir and the file's folder.",
            mistake.what(), kernel.file);
    }
}

}  // namespace clkit
