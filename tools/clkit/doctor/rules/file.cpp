#include <clkit/text.hpp>

#include "doctor/rules/rules.hpp"

namespace clkit::doctor {
namespace {

// In quotes, with every byte that cannot be seen spelled out.
std::string spelled(std::string_view bytes) {
    constexpr std::size_t most_bytes = 200;
    std::string text;
    for (const unsigned char byte : bytes.substr(0, most_bytes)) {
        text += byte == '\n'                 ? "\\n"
                : byte == '\r'               ? "\\r"
                : byte < 0x20 || byte > 0x7e ? fmt::format("\\x{:02x}", byte)
                                             : std::string(1, static_cast<char>(byte));
    }
    return fmt::format("\"{}\"{}", text, bytes.size() > most_bytes ? "..." : "");
}

std::string stray_bytes(const Registration& driver, const std::string& as_read) {
    if (!driver.file.architecture.empty()) return "It is a library itself, where the name of one belongs.";
    if (driver.library.empty()) return "It is empty: it names no library.";
    if (driver.contents.contains('\0')) return "It holds zero bytes, as a file in UTF-16 does.";
    if (as_read.starts_with("\xEF\xBB\xBF")) return "It begins with a byte order mark (BOM).";
    if (as_read.contains('\r'))
        return "It has a Windows line end (CRLF), whose carriage return becomes part of the name.";
    if (as_read.contains('\n') || !as_read.contains(driver.library))
        return "It has another line, and this loader allows one.";
    return "Whitespace or quotes round the name become part of it.";
}

Verdict unreadable(const Facts& facts, const Registration& driver) {
    const File& file = driver.file;
    if (file.kind == File::Kind::regular && file.readable) return {};
    const Remedy remedy =
        file.kind == File::Kind::regular
            ? Remedy{"Let everyone read it:", {as_root(facts, "chmod a+r " + quote(facts, file.path), file)}}
            : disable(facts, driver, "Reinstall the driver's package, or take this out of the loader's way:");
    return Finding{"icd-unreadable", file.path, file.describe() + ".", {remedy}};
}

Verdict malformed(const Facts& facts, const Registration& driver) {
    if (facts.is_active(driver)) return {};
    std::string evidence = stray_bytes(driver, driver.library_as_read(facts.loader));
    evidence +=
        driver.file.architecture.empty() ? "\nIts bytes: " + spelled(driver.contents) : "\n" + driver.file.describe();
    if (driver.alone.listing.passed()) {
        return Finding{"icd-malformed",
                       driver.file.path,
                       evidence,
                       {rewrite(facts, driver, driver.library, "Write the library's name alone, on one line:")}};
    }
    if (driver.alone.was_tried()) evidence += "\nThe bare name fails too. " + driver.alone.listing.describe();
    return Finding{"icd-malformed", driver.file.path, evidence, repoint_or_disable(facts, driver)};
}

Verdict fragile(const Facts& facts, const Registration& driver) {
    const bool is_relative = driver.library.contains('/') && !driver.library.starts_with('/');
    if (!driver.alone.listing.passed() || (!is_relative && driver.library_as_read(Loader{}) == driver.library))
        return {};
    const std::string risk = is_relative
                                 ? "A relative path works only from the current folder."
                                 : "ocl-icd reads only the first line. Other loaders take it all, and find no driver.";
    return Finding{"icd-fragile",
                   driver.file.path,
                   risk + "\nIts bytes: " + spelled(driver.contents),
                   {rewrite(facts, driver, is_relative ? driver.library_file.real_path : driver.library,
                            "Write the library's full name alone, on one line:")}};
}

}  // namespace

Verdict judge_file(const Facts& facts, const Registration& driver) {
    if (driver.origin != Registration::Origin::file) return {};
    constexpr Verdict (*rules[])(const Facts&, const Registration&) = {unreadable, malformed, fragile};
    return first_verdict(rules, facts, driver);
}

}  // namespace clkit::doctor
