#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace clkit {

// A sample or an exercise, with all that it needs in order to build with no clkit.
struct Project {
    struct File {
        std::string contents;
        bool is_executable = false;
    };
    std::string program;
    std::map<std::filesystem::path, File> files;  // by their paths inside the project
};

Project make_project(std::string_view sample, const std::string& name);

}  // namespace clkit
