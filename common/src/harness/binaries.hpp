#pragma once

#include <string>
#include <vector>

// The file of --dump and --load. A sample may build several programs, and drivers crash on binaries that are not
// theirs, so each binary follows a line that says which build it is of and lets damage be seen:
//   clkit-binary <hash of identity> <size> <hash of binary>
namespace clkit {

// Adds a binary to those of this run, and writes them all.
void dump_binary(const std::string& path, const std::string& identity, const std::vector<unsigned char>& binary);

// Throws a UsageError if the file holds no sound binary with that identity.
std::vector<unsigned char> load_binary(const std::string& path, const std::string& identity);

}  // namespace clkit
