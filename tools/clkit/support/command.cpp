#include "command.hpp"

#include <clkit/selection.hpp>

namespace clkit {

std::vector<Flag> flags_of(const Command& command) {
    std::vector<Flag> flags = command.flags;
    flags.push_back({"device", std::string(device_flag_help), "SPEC"});
    flags.push_back({"json", "report as one JSON document"});
    flags.push_back({"h,help", "print this help"});
    return flags;
}

std::string help_of(const Command& command) {
    return help_text(fmt::format("clkit {} [flags] {}", command.name, command.operands), command.summary + ".",
                     flags_of(command));
}

}  // namespace clkit
