#include "cli/starters.h"

#include "core/error.h"

namespace framewise {

std::vector<Path> copy_starter(const std::vector<StarterPart>& parts, const Path& folder) {
    std::vector<Path> copies;
    std::vector<std::string_view> contents;
    for (const auto& [from, to] : parts) {
        for (const auto& [name, content] : starter_files()) {
            if (!name.starts_with(from)) continue;
            const Path copy = (folder / (to + std::string(name.substr(from.size())))).lexically_normal();
            if (std::filesystem::exists(copy) && read_head(copy, content.size() + 1) != content)
                throw Error(copy.generic_string(),
                            "it exists already, and is left as it is; remove it, or name another folder");
            copies.push_back(copy);
            contents.push_back(content);
        }
    }
    for (size_t i = 0; i < copies.size(); ++i) write_atomically(copies[i], contents[i]);
    return copies;
}

Adapter adapter_for(const std::string& engine) {
    if (engine == "godot")
        return {{{"adapters/godot/addons/", "addons/"}},
                "project.godot",
                "Copy addons/framewise/template.cfg to framewise.cfg, and name your scene and input actions in it "
                "(docs/godot.md). In CI, run godot --headless --import first.",
                "godot --headless --script addons/framewise/run.gd --trials={trials} --traces={traces}"};
    if (engine == "unity")
        return {{{"adapters/csharp/", "Assets/Framewise/"}, {"adapters/unity/", "Assets/Framewise/"}},
                "Assets",
                "Write a class that derives from Framewise.UnityAdapter, and close the Editor (docs/unity.md).",
                "Unity -batchmode -nographics -projectPath . -logFile - -executeMethod Framewise.Batch.Run -trials "
                "{trials} -traces {traces}",
                " --engine-timeout 900"};
    return {{{"adapters/framewise.ts", "framewise.ts"}},
            "",
            "Write an adapter.ts that calls serve() from framewise.ts with your controller, and compile it to "
            "adapter.js (docs/engines.md).",
            "node adapter.js {trials} {traces}"};
}

}  // namespace framewise
