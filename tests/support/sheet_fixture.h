#pragma once

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace framewise {

/// Runs `sheet` and `diff` on files in a folder of its own.
class Sheets : public testing::Test {
protected:
    Finished framewise(const std::vector<std::string>& words) { return last = run_framewise(words, scratch.folder()); }

    Json sheet(const std::string& content, std::vector<std::string> words = {}, const std::string& name = "moves.csv") {
        words.insert(words.begin(), {"sheet", scratch.write(name, content), "--json"});
        EXPECT_EQ(framewise(words).status, 0) << last.err;
        return last.json();
    }

    /// These keys of every move, a move to a line.
    std::string read(const std::string& content, const std::vector<std::string>& keys,
                     const std::string& name = "moves.csv") {
        const Json document = sheet(content, {}, name);
        std::vector<std::string> lines;
        for (const Json& move : document.at("moves")) {
            std::vector<std::string> cells;
            for (const std::string& key : keys)
                cells.push_back(move.at(key).is_string() ? move.at(key).get<std::string>() : move.at(key).dump());
            lines.push_back(join(cells, " "));
        }
        return join(lines, "\n");
    }

    std::string refusal(const std::string& content, const std::string& name = "moves.csv") {
        EXPECT_EQ(framewise({"sheet", scratch.write(name, content)}).status, 2) << content.substr(0, 200);
        return last.err;
    }

    std::string diff(const std::string& before, const std::string& after) {
        return framewise({"diff", scratch.write("old", before), scratch.write("new", after)}).out;
    }

    static std::string timing(const Json& move) {
        return Json{move["name"], move["startup"], move["active"], move["recovery"], move["onBlock"]}.dump();
    }

    Scratch scratch;
    Finished last;
};

}  // namespace framewise
