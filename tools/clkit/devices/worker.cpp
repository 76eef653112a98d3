#include <clkit/worker.hpp>

int main() {
    clkit::serve([](const clkit::Json& /*request*/) {
        clkit::report({{"devices", clkit::inventory().devices}, {"problems", clkit::inventory().problems}});
    });
}
