#pragma once

#include <string>
#include <string_view>

// Text from users and drivers, made safe for where it is going.
namespace clkit {

// For the text and the attributes of XML and HTML. Control characters and bytes that are not UTF-8 are replaced.
std::string escape_xml(std::string_view text);

// As one word of a POSIX shell command.
std::string quote_for_shell(std::string_view text);

}  // namespace clkit
