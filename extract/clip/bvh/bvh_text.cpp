#include "extract/clip/bvh/bvh_text.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

class Words {
public:
    explicit Words(std::string_view text) : rest_(text) {}

    /// Empty at the end. A brace is a word by itself.
    std::string_view next() {
        skip_blanks();
        return take(std::max<size_t>(rest_.find_first_of(" \t\n:{}"), 1));
    }

    /// Up to the end of the line or a brace, since a name may hold spaces.
    std::string name() { return std::string(trim(take(rest_.find_first_of("\n{")))); }

    /// Not finite for anything else. A comma is a decimal comma.
    double number() {
        const std::string_view word = next();
        if (word.find(',') == std::string_view::npos) return parse_number(word).value_or(NAN);
        return parse_number(with_replaced(std::string(word), ",", ".")).value_or(NAN);
    }

    bool takes(std::string_view expected) { return same_ignoring_case(next(), expected); }
    [[nodiscard]] std::string_view peek() const { return Words(rest_).next(); }
    [[nodiscard]] bool ends_line() const {
        const size_t next = rest_.find_first_not_of(" \t");
        return next == std::string_view::npos || rest_[next] == '\n';
    }

private:
    void skip_blanks() { take(rest_.find_first_not_of(" \t\n:\x1A")); }

    std::string_view take(size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view rest_;
};

[[noreturn]] void damaged(std::string_view why) {
    throw FileFault{fmt::format("the BVH is cut short or damaged: {}", why)};
}

BvhChannel channel_named(std::string_view word) {
    using Kind = BvhChannel::Kind;
    const std::string name = lower(word);
    for (const auto& [suffix, kind] :
         {std::pair{"position", Kind::Position}, {"rotation", Kind::Rotation}, {"scale", Kind::Scale}}) {
        if (name.size() > 1 && name.substr(1) == suffix && name[0] >= 'x' && name[0] <= 'z')
            return {kind, name[0] - 'x'};
    }
    damaged(fmt::format("\"{}\" is no channel", word.substr(0, 20)));
}

void read_joint(Words& words, std::string name, int parent, int depth, BvhMotion& motion) {
    if (depth > kMostSceneDepth || motion.joints.size() >= kMostSceneNodes)
        throw FileFault{fmt::format("past the limit of {} joints, or of {} levels", kMostSceneNodes, kMostSceneDepth)};
    const size_t index = motion.joints.size();
    motion.joints.push_back({std::move(name), parent});
    if (!words.takes("{")) damaged("a joint has no opening brace");
    for (std::string word = lower(words.next()); word != "}"; word = lower(words.next())) {
        BvhJoint& joint = motion.joints[index];
        if (word == "offset") {
            joint.offset = {words.number(), words.number(), words.number()};
            if (!is_finite(joint.offset)) damaged(fmt::format("the offset of \"{}\" is not three numbers", joint.name));
        } else if (word == "channels" && joint.channels.empty()) {
            joint.first_column = motion.columns;
            for (const double count = words.number(); static_cast<double>(joint.channels.size()) < count;
                 ++motion.columns)
                joint.channels.push_back(channel_named(words.next()));
        } else if (word == "joint" || word == "end") {
            const std::string child = words.name();
            read_joint(words, word == "end" ? "EndSite_" + joint.name : child, static_cast<int>(index), depth + 1,
                       motion);
        } else {
            damaged(word.empty() ? "it has no MOTION section"
                                 : fmt::format("\"{}\" is out of place in \"{}\"", word.substr(0, 20), joint.name));
        }
    }
}

void read_frames(Words& words, BvhMotion& motion) {
    bool lines_are_frames = true;
    while (!words.peek().empty()) {
        const std::string_view word = words.peek();
        motion.values.push_back(words.number());
        if (!std::isfinite(motion.values.back())) {
            throw FileFault{fmt::format("the BVH is damaged: frame {} holds \"{}\", which is not a number",
                                        (motion.values.size() - 1) / motion.columns, word.substr(0, 20))};
        }
        lines_are_frames = lines_are_frames && words.ends_line() == (motion.values.size() % motion.columns == 0);
    }
    const double held = static_cast<double>(motion.values.size()) / static_cast<double>(motion.columns);
    if (held < motion.stated_frames)
        throw FileFault{fmt::format("the BVH is cut short: it says {} frames and holds {}", motion.stated_frames,
                                    number_text(held, 2))};
    // Spare numbers are more frames only if every line is one. Otherwise the columns are not those that it lists.
    if (held > motion.stated_frames && !lines_are_frames) {
        damaged(fmt::format("it says {} frames of {} channels, and holds {} numbers in lines of another length",
                            motion.stated_frames, motion.columns, motion.values.size()));
    }
}

}  // namespace

BvhMotion parse_bvh(std::string_view text) {
    Words words(text);
    if (!words.takes("HIERARCHY")) throw FileFault{"not a BVH file: it does not start with HIERARCHY"};
    BvhMotion motion;
    for (std::string word = lower(words.next()); word != "motion"; word = lower(words.next())) {
        if (word != "root") damaged("it has no MOTION section");
        read_joint(words, words.name(), -1, 1, motion);
    }
    motion.stated_frames = words.takes("Frames") ? words.number() : NAN;
    motion.frame_seconds = words.takes("Frame") && words.takes("Time") ? words.number() : NAN;
    if (const bool is_described = motion.columns > 0 && motion.stated_frames >= 0 && motion.frame_seconds > 0;
        !is_described)
        damaged("it needs channels, \"Frames:\" and \"Frame Time:\"");
    read_frames(words, motion);
    if (motion.values.empty()) damaged("it holds no frame");
    return motion;
}

}  // namespace framewise
