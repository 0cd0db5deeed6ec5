#pragma once

/// Which binaries graze.gdextension has for an export.

#include <set>
#include <string>
#include <vector>

#include "binding/containers.hpp"

namespace graze::gd {

/// The feature tags of an export's target.
class Features {
public:
    explicit Features(const PackedStringArray& tags);

    [[nodiscard]] bool has(const std::string& tag) const { return others_.contains(tag); }
    /// One game can be for several, as on Android.
    [[nodiscard]] const std::vector<std::string>& architectures() const { return architectures_; }

private:
    std::set<std::string> others_;
    std::vector<std::string> architectures_;
};

/// Those for which the manifest lists no file, or one that is not there.
[[nodiscard]] std::vector<std::string> architectures_without_binary(const String& manifest, const Features& target);

}  // namespace graze::gd
