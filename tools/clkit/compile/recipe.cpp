#include "compile/recipe.hpp"

#include <clkit/errors.hpp>
#include <clkit/files.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <cctype>

namespace clkit::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_source_bytes = 16 << 20;

// "A=1" as the line "#define A 1".
std::string define_line(std::string definition) {
    const auto equals = definition.find('=');
    return "#define " + (equals == std::string::npos ? definition + " 1" : definition.replace(equals, 1, " ")) + "\n";
}

}  // namespace

SourceFile read_source(const std::string& path) {
    std::string text = read_text_file(path, most_source_bytes);
    if (trim(text).empty()) throw UsageError("{} is empty", printable(path));
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte < '\t'; })) {
        throw UsageError("{} is binary, and not OpenCL C source", printable(path));
    }
    return {path, fs::absolute(path).parent_path().string(), std::move(text)};
}

Recipe make_recipe(std::span<const std::string> flags, Scratch& scratch) {
    Recipe recipe{.options = "-I ."};
    for (const auto& flag : flags) {
        const std::string value = flag.substr(2);
        if (flag.contains('\n')) throw UsageError("the flag {} holds a line break", printable(flag));
        if (flag.starts_with("-I")) {
            const std::string known_as = scratch.plain_path_to(fs::absolute(value)).generic_string();
            recipe.include_folders.emplace_back(known_as, value);
            recipe.options += " -I " + (known_as.contains(' ') ? '"' + known_as + '"' : known_as);
        } else if (flag.starts_with("-D") && value.find_first_of(" \t\"'\\") != std::string::npos) {
            // No two drivers agree on how an option is quoted.
            recipe.preamble += define_line(value);
        } else if (lower(flag).starts_with("-cl-std=")) {
            recipe.language = flag.substr(flag.find('=') + 1);
            for (char& letter : recipe.language) letter = static_cast<char>(std::toupper(letter & 0xff));
            recipe.options += " -cl-std=" + recipe.language;
        } else {
            recipe.options += " " + flag;
        }
    }
    recipe.preamble += fmt::format("#line 1 \"{}\"\n", stand_in_name);
    return recipe;
}

}  // namespace clkit::compile
