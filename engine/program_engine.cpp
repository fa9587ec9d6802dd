#include "engine/program_engine.h"

#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/platform.h"
#include "core/platform/program.h"
#include "core/text.h"
#include "engine/protocol.h"

namespace framewise {
namespace {

constexpr std::string_view kTrials = "{trials}";
constexpr std::string_view kTraces = "{traces}";

/// A backslash escapes only a quote, a space or itself, so that a Windows path keeps its own.
std::vector<std::string> words_of_command(const std::string& command) {
    std::vector<std::string> words;
    bool is_in_a_word = false;
    char quote = 0;
    for (size_t i = 0; i < command.size(); ++i) {
        const char c = command[i];
        if (quote == 0 && trim({&c, 1}).empty()) {
            is_in_a_word = false;
            continue;
        }
        if (!std::exchange(is_in_a_word, true)) words.emplace_back();
        const std::string_view escapable = quote == 0 ? "\"' \\" : "\"\\";
        if (c == '\\' && quote != '\'' && i + 1 < command.size() &&
            escapable.find(command[i + 1]) != std::string_view::npos) {
            words.back() += command[++i];
        } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
            quote = quote == 0 ? c : '\0';
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) throw Error("--engine", "a quote is never closed");
    if (words.empty()) throw Error("--engine", "it names no program");
    return words;
}

std::string last_lines(const std::string& output) {
    constexpr size_t kShown = 20;
    std::vector<std::string> lines = split(output, "\r\n");
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), kShown)));
    return join(lines, "\n");
}

class ProgramRunner {
public:
    /// `sent` goes with the trials, under that key, unless it is null. `label` begins the names of the files that are
    /// kept.
    ProgramRunner(const EngineProgram& program, std::string key, Json sent, std::string label)
        : program_(program),
          words_(words_of_command(program.command)),
          key_(std::move(key)),
          sent_(std::move(sent)),
          label_(std::move(label)) {}

    template <typename AnyTrial>
    auto operator()(const std::vector<AnyTrial>& trials, double step_seconds) -> decltype(read_traces({}, trials)) {
        const TemporaryFolder folder;
        const Path trials_file = folder.path() / "trials.json";
        const Path traces_file = folder.path() / "traces.json";
        Json request = trials_json(trials, step_seconds);
        if (!sent_.is_null()) request[key_] = sent_;
        write_atomically(trials_file, json_line(request));
        std::vector<std::string> words;
        for (const std::string& word : words_)
            words.push_back(with_replaced(with_replaced(word, kTrials, trials_file.generic_string()), kTraces,
                                          traces_file.generic_string()));
        const ProgramEnd end = run_to_its_end(words, program_.most_seconds);
        ++runs_;
        keep(trials_file);
        keep(traces_file);
        const auto fault = [&](const std::string& cause) {
            const std::string output = last_lines(end.output);
            return Error(program_.command, cause + (output.empty() ? "" : ". Its output ended:"), output);
        };
        if (end.timed_out) throw fault("the engine " + end.fault + " (see --engine-timeout)");
        if (!end.fault.empty()) throw fault("the engine " + end.fault);
        if (!std::filesystem::exists(traces_file))
            throw fault(program_.command.find(kTraces) == std::string::npos
                            ? "the engine wrote no traces: the command needs {trials} and {traces}, for the two files"
                            : "the engine wrote no traces");
        try {
            return read_traces(traces_file, trials);
        } catch (const Error& error) {
            throw fault("in the engine's traces, " + error.problem().cause);
        }
    }

private:
    void keep(const Path& file) const {
        if (program_.keep_in.empty() || !std::filesystem::exists(file)) return;
        write_atomically_with(program_.keep_in / fmt::format("{}{}-{}.json", label_, file.stem().string(), runs_),
                              [&](const Path& draft) { std::filesystem::copy_file(file, draft); });
    }

    EngineProgram program_;
    std::vector<std::string> words_;
    std::string key_;
    Json sent_;
    std::string label_;
    int runs_ = 0;
};

Json values_json(const std::map<std::string, FieldValues>& owners) {
    Json json;
    for (const auto& [owner, values] : owners) {
        for (const auto& [field, value] : values) json[owner][field] = json_number(value);
    }
    return json;
}

}  // namespace

Engine program_engine(const EngineProgram& program, const std::map<std::string, FieldValues>& sent) {
    return ProgramRunner(program, "table", values_json(sent), "");
}

AttackEngine program_attack_engine(const EngineProgram& program,
                                   const std::map<std::string, std::map<std::string, FieldValues>>& sent) {
    Json json;
    for (const auto& [character, moves] : sent) json[character] = values_json(moves);
    return ProgramRunner(program, "moves", json, "combat-");
}

}  // namespace framewise
