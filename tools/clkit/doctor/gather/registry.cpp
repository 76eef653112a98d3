#include "doctor/gather/survey.hpp"

#ifdef _WIN32
#include <windows.h>
// It needs windows.h first.
#include <cfgmgr32.h>

#include <cstring>
#include <cwchar>
#include <filesystem>
#endif

namespace clkit::doctor {

#ifdef _WIN32
namespace {

std::string narrow(const std::wstring& text) { return std::filesystem::path(text).string(); }

std::string type_name(DWORD type) {
    switch (type) {
        case REG_DWORD: return "REG_DWORD";
        case REG_QWORD: return "REG_QWORD";
        case REG_SZ: return "REG_SZ";
        case REG_MULTI_SZ: return "REG_MULTI_SZ";
        case REG_EXPAND_SZ: return "REG_EXPAND_SZ";
        default: return "REG_BINARY";
    }
}

// Closes the key.
std::vector<RegistryValue> values_in(HKEY key, const std::string& key_name) {
    constexpr DWORD most_letters = 4096;
    std::vector<RegistryValue> values;
    for (DWORD index = 0;; ++index) {
        wchar_t name[most_letters + 1] = {}, data[most_letters + 1] = {};
        DWORD name_size = most_letters, data_size = most_letters * sizeof(wchar_t), type = 0;
        const auto status =
            RegEnumValueW(key, index, name, &name_size, nullptr, &type, reinterpret_cast<BYTE*>(data), &data_size);
        if (status == ERROR_MORE_DATA) continue;
        if (status != ERROR_SUCCESS) break;
        RegistryValue& value = values.emplace_back(key_name, narrow(name), type_name(type));
        if (type == REG_DWORD) std::memcpy(&value.number, data, sizeof value.number);
        if (value.type.ends_with("_SZ")) value.text = narrow(data);
    }
    RegCloseKey(key);
    return values;
}

void add_vendors_key(unsigned bits, std::vector<RegistryValue>& found) {
    HKEY key = nullptr;
    const REGSAM access = KEY_READ | (bits == 64 ? KEY_WOW64_64KEY : KEY_WOW64_32KEY);
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\Khronos\OpenCL\Vendors)", 0, access, &key) != ERROR_SUCCESS)
        return;
    for (auto& value : values_in(key, R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)")) {
        value.bits = bits;
        if (!value.name.empty()) found.push_back(value);
    }
}

// Only of devices that are present: the registry also remembers every card that the machine once had.
void add_adapter_keys(const wchar_t* device_class, unsigned system_bits, std::vector<RegistryValue>& found) {
    constexpr ULONG present_in_class = 0x300;
    ULONG size = 0;
    if (CM_Get_Device_ID_List_SizeW(&size, device_class, present_in_class) != CR_SUCCESS) return;
    std::wstring ids(size + 1, L'\0');
    if (CM_Get_Device_ID_ListW(device_class, ids.data(), size, present_in_class) != CR_SUCCESS) return;
    for (wchar_t* id = ids.data(); *id != 0; id += std::wcslen(id) + 1) {
        DEVINST device = 0;
        HKEY key = nullptr;
        if (CM_Locate_DevNodeW(&device, id, CM_LOCATE_DEVNODE_NORMAL) != CR_SUCCESS ||
            CM_Open_DevNode_Key(device, KEY_QUERY_VALUE, 0, RegDisposition_OpenExisting, &key, CM_REGISTRY_SOFTWARE) !=
                CR_SUCCESS) {
            continue;
        }
        for (auto& value : values_in(key, "the driver key of " + narrow(id))) {
            if (value.name != "OpenCLDriverName" && value.name != "OpenCLDriverNameWow") continue;
            value.bits = value.name.ends_with("Wow") ? 32 : system_bits;
            value.of_adapter = true;
            found.push_back(value);
        }
    }
}

}  // namespace

std::vector<RegistryValue> survey_registry() {
    constexpr const wchar_t* display_adapters = L"{4d36e968-e325-11ce-bfc1-08002be10318}";
    constexpr const wchar_t* software_components = L"{5c4c3332-344d-483c-8739-259e934c9cc8}";
    BOOL is_guest = FALSE;
    IsWow64Process(GetCurrentProcess(), &is_guest);
    const unsigned system_bits = is_guest != FALSE ? 64 : sizeof(void*) * 8;

    std::vector<RegistryValue> found;
    add_adapter_keys(display_adapters, system_bits, found);
    add_adapter_keys(software_components, system_bits, found);
    if (system_bits == 64) add_vendors_key(64, found);
    add_vendors_key(32, found);
    return found;
}
#else
std::vector<RegistryValue> survey_registry() { return {}; }
#endif

}  // namespace clkit::doctor
