#include "mark/teacher.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "pipeline/learn.h"

namespace framewise {
namespace {

/// A new one each time, since a reviewed take has to keep the file that it was reviewed with.
Path unused_learned_file(const Path& folder) {
    for (int number = 1;; ++number) {
        Path file = folder / fmt::format("game-{}.learned.json", number);
        if (!std::filesystem::exists(file)) return file;
    }
}

}  // namespace

void Teacher::start(const Takes& takes, Apply apply) {
    const std::vector<Path> specs = takes.reviewed_specs();
    const std::lock_guard lock(mutex_);
    if (share_) throw Error("learning", "it has begun already");
    if (specs.empty()) throw Error("learning", "no take is reviewed yet");
    ++lesson_;
    share_ = 0;
    said_.clear();
    error_.clear();
    thread_ = std::jthread([this, specs, out = unused_learned_file(takes.folder()),
                            use = std::move(apply)](const std::stop_token& stop) { learn(specs, out, use, stop); });
}

Json Teacher::state() const {
    const std::lock_guard lock(mutex_);
    return {{"lesson", lesson_}, {"share", json_number(share_, 2)}, {"said", said_}, {"error", error_}};
}

void Teacher::learn(const std::vector<Path>& specs, const Path& out, const Apply& apply, const std::stop_token& stop) {
    const auto progress = [&](double share) {
        if (stop.stop_requested()) throw Error(out.generic_string(), "learning was stopped");
        const std::lock_guard lock(mutex_);
        share_ = share;
    };
    Diagnostics diagnostics;
    std::vector<std::string> said;
    std::string error;
    try {
        size_t events = 0;
        int right = 0;
        for (const LessonReport& lesson : learn_game(specs, out, {.progress = progress}, diagnostics)) {
            events += static_cast<size_t>(lesson.events);
            right += lesson.right_after;
        }
        said.push_back(fmt::format("Learned from {} in {}, and now gets {} of them. It is in {}, and used for {}.",
                                   counted(events, "event"), counted(specs.size(), "take"), right,
                                   out.filename().string(), counted(apply(out), "other take")));
    } catch (const std::exception& fault) {
        error = diagnostics.errors.empty() ? fault.what() : diagnostics.errors.front().text();
    }
    for (const Problem& warning : diagnostics.warnings) said.push_back(warning.text());
    const std::lock_guard lock(mutex_);
    said_ = std::move(said);
    error_ = std::move(error);
    share_.reset();
}

}  // namespace framewise
