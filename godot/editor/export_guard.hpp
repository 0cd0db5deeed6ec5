#pragma once

#include "binding/class.hpp"

namespace graze::gd {

/// Sees to it that an exported game has Graze, and warns where it cannot.
class ExportGuard final : public Extension {
public:
    static constexpr const char* class_name = "GrazeExportGuard";
    static constexpr const char* parent_name = "EditorExportPlugin";
    static void register_class();

private:
    [[nodiscard]] String name() const;
    void begin(const PackedStringArray& features, bool is_debug, const String& path, std::uint32_t flags);
    void see_file(const String& path, const String& type, const PackedStringArray& features);
    void end();
    void warn(const std::string& cause, const char* remedy) const;

    std::string manifest_path_;
    bool has_seen_files_ = false;
    bool has_seen_manifest_ = false;
};

/// Hands the guard to the editor.
class ExportGuardPlugin final : public Extension {
public:
    static constexpr const char* class_name = "GrazeExportGuardPlugin";
    static constexpr const char* parent_name = "EditorPlugin";
    static void register_class();

    void notification(int what);

private:
    Ref guard_;
};

}  // namespace graze::gd
