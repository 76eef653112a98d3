#include "compile/diagnostics.hpp"

#include <clkit/errors.hpp>
#include <clkit/text.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

namespace clkit::compile {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_diagnostics = 200;

// Removes `separator` and a number from the end of `text`.
std::optional<unsigned> take_last_number(std::string_view& text, std::string_view separator) {
    const auto start = text.rfind(separator);
    if (start == std::string_view::npos) return std::nullopt;
    unsigned number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data() + start + separator.size(), end, number);
    if (error != std::errc() || stop != end) return std::nullopt;
    text = text.substr(0, start);
    return number;
}

// Reads `name:3:5`, `name:3`, or the `"name", line 3` of compilers that are built on EDG.
std::optional<Diagnostic> parse_place(std::string_view place) {
    if (const auto line = take_last_number(place, "\", line ")) {
        return Diagnostic{std::string(place.substr(place.starts_with('"') ? 1 : 0)), *line, 1};
    }
    const auto last = take_last_number(place, ":");
    if (!last) return std::nullopt;
    const auto line = take_last_number(place, ":");
    return Diagnostic{std::string(place), line.value_or(*last), line ? *last : 1};
}

std::optional<Diagnostic> parse_line(std::string_view line) {
    for (const std::string label : {"error", "fatal error", "catastrophic error", "warning", "note"}) {
        std::string_view place, message;
        if (line.starts_with(label + ": ")) {  // PoCL: "error: PLACE <Spelling=PLACE>: message"
            const auto rest = line.substr(label.size() + 2);
            const auto end = rest.find(": ");
            if (end == std::string_view::npos) continue;
            place = rest.substr(0, std::min(end, rest.find(" <Spelling=")));
            message = rest.substr(end + 2);
        } else if (const auto end = line.find(": " + label + ": "); end != std::string_view::npos) {
            place = line.substr(0, end);
            message = line.substr(end + label.size() + 4);
        }
        auto diagnostic = parse_place(place);
        if (!diagnostic || diagnostic->line == 0) continue;
        diagnostic->severity = label.ends_with("error") ? "error" : label;
        diagnostic->message = trim(message);
        return diagnostic;
    }
    return std::nullopt;
}

// What drivers call a program's source when they ignore #line.
bool is_drivers_name_for_source(std::string_view name) {
    const std::string base = fs::path(name).filename().string();
    return name == "<kernel>" || name == "<source>" || name == "<program source>" || name == "<stdin>" ||
           name == "input.cl" || name == "BC-src-code" || base == "CompileSource" || base.starts_with("tempfile_") ||
           (base.starts_with("OCL") && base.ends_with(".cl")) ||
           name.find_first_not_of("0123456789") == std::string_view::npos;
}

// Gives the diagnostic the name that the user knows. False if it lies in none of the user's files.
bool relocate(Diagnostic& diagnostic, const SourceFile& file, const Recipe& recipe) {
    std::string& name = diagnostic.file;
    const auto rename = [&](const fs::path& folder, std::string_view rest) {
        name = (folder / rest).lexically_normal().generic_string();
        return true;
    };
    if (name == stand_in_name) {
        name = file.path;
        return true;
    }
    for (const auto& [known_as, typed] : recipe.include_folders) {
        const std::string prefix = known_as.ends_with('/') ? known_as : known_as + "/";
        if (name.starts_with(prefix)) return rename(typed, name.substr(prefix.size()));
    }
    if (name.starts_with("./")) return rename(fs::path(file.path).parent_path(), name);
    if (!is_drivers_name_for_source(name)) return false;
    const auto preamble_lines = static_cast<unsigned>(std::ranges::count(recipe.preamble, '\n'));
    name = file.path;
    diagnostic.line -= std::min(preamble_lines, diagnostic.line - 1);
    return true;
}

// Leaves out what differs between drivers that mean the same: PoCL's names for built-ins, and Clang's "[-Wflag]".
void make_plain(std::string& message) {
    if (const auto prefix = message.find("'_cl_"); prefix != std::string::npos) message.erase(prefix + 1, 4);
    if (const auto flag = message.rfind(" [-W"); flag != std::string::npos && message.ends_with(']')) {
        message.erase(flag);
    }
}

}  // namespace

std::string Diagnostic::text() const {
    const std::string place = line == 0 ? file : fmt::format("{}:{}:{}", file, line, column);
    return fmt::format("{}: {}: {}", place, severity, message);
}

std::vector<Diagnostic> parse_log(std::string_view log, const SourceFile& file, const Recipe& recipe) {
    std::vector<Diagnostic> found;
    for (const auto& line : split(log, "\r\n")) {
        auto diagnostic = parse_line(line);
        if (!diagnostic) continue;
        // One wrong call of a built-in brings a note for each of its overloads.
        if (!relocate(*diagnostic, file, recipe) && diagnostic->severity == "note") continue;
        make_plain(diagnostic->message);
        const bool has_room = found.size() < most_diagnostics * (diagnostic->severity == "error" ? 2 : 1);
        if (has_room && std::ranges::find(found, *diagnostic) == found.end()) found.push_back(*diagnostic);
    }
    return found;
}

std::string source_line(const Diagnostic& diagnostic, const SourceFile& file) {
    if (diagnostic.line == 0) return "";
    std::string header;
    try {
        if (diagnostic.file != file.path) header = read_source(diagnostic.file).text;
    } catch (const UsageError&) {
        return "";
    }
    std::string_view rest = diagnostic.file == file.path ? file.text : header;
    for (unsigned line = 1; line < diagnostic.line; ++line) {
        const auto end = rest.find('\n');
        if (end == std::string_view::npos) return "";
        rest.remove_prefix(end + 1);
    }
    return std::string(rest.substr(0, rest.find('\n')));
}

}  // namespace clkit::compile
