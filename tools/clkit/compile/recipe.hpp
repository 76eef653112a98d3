#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/scratch.hpp"

// The user's files and compiler flags, in a form that every driver takes in the same way.
namespace clkit::compile {

struct SourceFile {
    std::string path;    // as it was typed
    std::string folder;  // absolute; the compiler runs there
    std::string text;
};

// Throws a UsageError if the file is missing, empty, binary or enormous.
SourceFile read_source(const std::string& path);

// What the compiler calls the file. The user's own name might need quoting, which drivers' logs do not undo.
inline constexpr std::string_view stand_in_name = "clkit-source.cl";

struct Recipe {
    std::string options;   // for clBuildProgram
    std::string language;  // the value of -cl-std, if there is one
    std::string preamble;  // goes before each file

    // Each -I folder as the compiler knows it, and as it was typed.
    std::vector<std::pair<std::string, std::string>> include_folders;
};

// Each flag is one word with its value: "-DX=1", "-Ifolder".
Recipe make_recipe(std::span<const std::string> flags, Scratch& scratch);

}  // namespace clkit::compile
