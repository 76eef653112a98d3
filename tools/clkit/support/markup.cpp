#include "support/markup.hpp"

#include <clkit/json.hpp>
#include <clkit/text.hpp>

namespace clkit {

std::string escape_xml(std::string_view text) {
    // The JSON writer already knows how to mend UTF-8.
    const auto valid = Json::parse(compact_text(printable(text))).get<std::string>();
    std::string result;
    for (const char letter : valid) {
        switch (letter) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\'': result += "&#39;"; break;
            default: result += letter;
        }
    }
    return result;
}

std::string quote_for_shell(std::string_view text) {
    constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
    if (!text.empty() && text.find_first_not_of(harmless) == std::string_view::npos) return std::string(text);
    std::string result = "'";
    for (const char letter : text) result += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return result + "'";
}

}  // namespace clkit
