#include "check/patterns.hpp"

namespace clkit {

bool glob_fits(std::string_view text, std::string_view pattern) {
    // Only the latest star ever needs to take more.
    constexpr auto none = std::string_view::npos;
    std::size_t at = 0, after_star = none, star_ends = 0;
    for (std::size_t i = 0; i < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            after_star = ++at;
            star_ends = i;
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[i])) {
            ++at;
            ++i;
        } else if (after_star != none) {
            at = after_star;
            i = ++star_ends;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == none;
}

bool id_fits(std::string_view id, std::string_view pattern) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    for (auto end = id.find('/'); end != std::string_view::npos; end = id.find('/', end + 1)) {
        if (glob_fits(id.substr(0, end), pattern)) return true;
    }
    return glob_fits(id, pattern);
}

}  // namespace clkit
