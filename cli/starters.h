// What "init" copies into a project: a sample, or an engine's adapter. They are compiled in.
#pragma once

#include <string>
#include <vector>

#include "core/built_in_file.h"
#include "core/files.h"

namespace framewise {

/// Each is named by its path in the source tree.
[[nodiscard]] std::vector<BuiltInFile> starter_files();

/// The built-in files whose names begin with `from` get `to` in its place.
struct StarterPart {
    std::string from;
    std::string to;
};

/// Gives the files' paths. If one is there already with other content, it throws and writes none.
std::vector<Path> copy_starter(const std::vector<StarterPart>& parts, const Path& folder);

struct Adapter {
    std::vector<StarterPart> parts;
    std::string project_mark;  ///< What the top folder of such a project holds. Empty if nothing marks one.
    std::string first_step;    ///< What the user must do before the command can run.
    std::string engine;        ///< For --engine.
    std::string more_flags{};
};

/// Of "godot", "unity" or "typescript".
[[nodiscard]] Adapter adapter_for(const std::string& engine);

}  // namespace framewise
