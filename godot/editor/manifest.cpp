#include "editor/manifest.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "generated/editor/engine.hpp"

namespace graze::gd {
namespace {

constexpr std::array<std::string_view, 8> known_architectures{"x86_32", "x86_64", "arm32",  "arm64",
                                                              "rv64",   "ppc64",  "wasm32", "loongarch64"};

/// A key, such as "web.wasm32.threads", is the tags that must all hold.
bool serves(const String& key, const Features& target, const std::string& architecture) {
    const auto tags = Variant(key).call("split"_name, String(".")).as<PackedStringArray>();
    return std::ranges::all_of(tags.items(),
                               [&](const String& tag) { return tag.utf8() == architecture || target.has(tag.utf8()); });
}

bool exists_beside(const String& manifest, const Variant& file) {
    const bool is_relative = file.call("is_relative_path"_name).as<bool>();
    const Variant path = is_relative ? Variant(manifest).call("get_base_dir"_name).call("path_join"_name, file) : file;
    // A framework is a folder.
    return engine::FileAccess::file_exists(path.as<String>()) ||
           engine::DirAccess::dir_exists_absolute(path.as<String>());
}

}  // namespace

Features::Features(const PackedStringArray& tags) {
    for (const String& tag : tags.items()) {
        if (std::ranges::count(known_architectures, tag.utf8()) > 0) {
            architectures_.push_back(tag.utf8());
        } else {
            others_.insert(tag.utf8());
        }
    }
}

std::vector<std::string> architectures_without_binary(const String& manifest, const Features& target) {
    const Ref config(Object::create("ConfigFile"_name));
    engine::ConfigFile::load(config, manifest);
    const PackedStringArray keys = engine::ConfigFile::get_section_keys(config, "libraries");
    std::vector<std::string> lacking = target.architectures();
    std::erase_if(lacking, [&](const std::string& architecture) {
        return std::ranges::any_of(keys.items(), [&](const String& key) {
            return serves(key, target, architecture) &&
                   exists_beside(manifest, engine::ConfigFile::get_value(config, "libraries", key));
        });
    });
    return lacking;
}

}  // namespace graze::gd
