#include "extract/clip/collada/collada_channels.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/text.h"
#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

class IdCollector : public pugi::xml_tree_walker {
public:
    bool for_each(pugi::xml_node& element) override {
        if (depth() > 2 * kMostSceneDepth)
            throw FileFault{fmt::format("nested deeper than the limit of {}", 2 * kMostSceneDepth)};
        const std::string_view id = element.attribute("id").value();
        if (!id.empty()) ids.emplace(id, element);
        return true;
    }

    std::map<std::string_view, pugi::xml_node> ids;
};

/// Which of an element's numbers "X", "ANGLE", "(2)" or "(3)(0)" is.
std::optional<size_t> member_index(const std::vector<std::string>& members) {
    static const std::map<std::string, size_t> named{{"x", 0}, {"y", 1}, {"z", 2}, {"angle", 3},
                                                     {"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}};
    if (members.empty()) return 0;
    const auto first = named.find(lower(members.front()));
    const auto last = named.find(lower(members.back()));
    if (members.size() == 2 && first != named.end() && last != named.end()) return first->second + 4 * last->second;
    if (members.size() == 1 && first != named.end()) return first->second;
    const double index = members.size() == 1 ? parse_number(members.front()).value_or(-1) : -1;
    return index >= 0 && index < 16 ? std::optional(static_cast<size_t>(index)) : std::nullopt;
}

/// From "Hips/rotateY.ANGLE": an id, the scoped ids under it, and then a member.
ColladaChannel addressed(const ColladaFile& file, const std::string& address) {
    std::vector<std::string> steps = split(address, "/");
    if (steps.size() < 2) return {};
    std::vector<std::string> members = split(steps.back(), ".()");
    if (members.empty()) return {};
    steps.back() = members.front();
    members.erase(members.begin());
    pugi::xml_node element = file.element(steps.front());
    if (element.empty())
        throw FileFault{fmt::format("damaged: the channel \"{}\" animates nothing in the file", address)};
    for (size_t i = 1; i < steps.size(); ++i) {
        const pugi::xml_node child = element.find_child_by_attribute("sid", steps[i].c_str());
        element = !child.empty() ? child : element.find_node([&](pugi::xml_node node) {
            return steps[i] == node.attribute("sid").value();
        });
    }
    const std::string_view kind = element.name();
    const std::optional<size_t> first = member_index(members);
    if (!first || (kind != "matrix" && kind != "translate" && kind != "rotate" && kind != "scale")) return {};
    return {element, *first};
}

Extrapolation behaviour(std::string_view name) {
    using Kind = Extrapolation::Kind;
    static const std::map<std::string_view, Kind> kinds{{"GRADIENT", Kind::Linear},
                                                        {"CYCLE", Kind::Cycle},
                                                        {"CYCLE_RELATIVE", Kind::CycleWithOffset},
                                                        {"OSCILLATE", Kind::Oscillate}};
    return {kinds.contains(name) ? kinds.at(name) : Kind::Hold};
}

/// A sampler's tangents on one side of its keys. A Bézier's is a control point, and a Hermite's three times the way
/// to one. Either has a time and a value, or, in older files, a value alone.
struct Tangents {
    std::vector<double> numbers;
    double side;  ///< -1 before the key, 1 after it.

    /// Sets the slope and the weight of a key that has `seconds` to its neighbour on this side.
    void apply(size_t index, size_t value_count, bool is_hermite, double seconds, Keyframe& key) const {
        const bool has_times = numbers.size() == 2 * value_count;
        if ((!has_times && numbers.size() != value_count) || seconds <= 0) return;
        const double value = numbers[has_times ? 2 * index + 1 : index];
        const double change = is_hermite ? value / 3 : side * (value - key.value);
        double reach = seconds / 3;
        if (has_times) reach = is_hermite ? numbers[2 * index] / 3 : side * (numbers[2 * index] - key.seconds);
        (side < 0 ? key.in_slope : key.out_slope) = reach > 0 ? change / reach : 0;
        (side < 0 ? key.in_weight : key.out_weight) = std::clamp(reach / seconds, 0.0, 1.0);
    }
};

}  // namespace

ColladaFile::ColladaFile(const std::string& bytes) {
    const pugi::xml_parse_result parsed =
        document_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default, pugi::encoding_utf8);
    if (top().empty()) throw FileFault{"cut short or not Collada: it has no Collada header"};
    if (!parsed)
        throw FileFault{fmt::format("cut short or damaged: {} at byte {}", lower(parsed.description()), parsed.offset)};
    IdCollector collector;
    document_.traverse(collector);
    ids_ = std::move(collector.ids);
}

pugi::xml_node ColladaFile::element(std::string_view url) const {
    const auto found = ids_.find(url.substr(url.starts_with('#') ? 1 : 0));
    return found == ids_.end() ? pugi::xml_node() : found->second;
}

std::vector<double> numbers_in(pugi::xml_node element) {
    std::vector<double> numbers;
    for (const std::string& word : split(element.child_value(), kBlanks)) {
        // Some exporters follow the system's locale.
        const std::optional<double> number = parse_number(with_replaced(word, ",", "."));
        if (!number)
            throw FileFault{
                fmt::format("damaged: <{}> holds \"{}\", which is not a number", element.name(), word.substr(0, 20))};
        numbers.push_back(*number);
    }
    return numbers;
}

ColladaChannel read_collada_channel(const ColladaFile& file, pugi::xml_node channel) {
    const std::string address = channel.attribute("target").value();
    ColladaChannel read = addressed(file, address);
    if (read.target.empty()) return read;
    const pugi::xml_node sampler = file.element(channel.attribute("source").value());
    const auto source = [&](const char* semantic) {
        return file.element(sampler.find_child_by_attribute("input", "semantic", semantic).attribute("source").value());
    };
    const std::vector<double> times = numbers_in(source("INPUT").child("float_array"));
    const std::vector<double> values = numbers_in(source("OUTPUT").child("float_array"));
    if (times.empty() || values.empty() || values.size() % times.size() != 0)
        throw FileFault{fmt::format("damaged: the channel \"{}\" has not as many values as times", address)};
    std::vector<std::string> kinds = split(source("INTERPOLATION").child("Name_array").child_value(), kBlanks);
    kinds.resize(times.size(), kinds.empty() ? "LINEAR" : kinds.back());
    const Tangents in{numbers_in(source("IN_TANGENT").child("float_array")), -1};
    const Tangents out{numbers_in(source("OUT_TANGENT").child("float_array")), 1};

    const size_t width = values.size() / times.size();
    read.curves.assign(width, {{},
                               behaviour(sampler.attribute("pre_behavior").value()),
                               behaviour(sampler.attribute("post_behavior").value())});
    for (size_t index = 0; index < values.size(); ++index) {
        const size_t i = index / width;
        Keyframe key{.seconds = times[i], .value = values[index], .interpolation = Interpolation::Linear};
        if (kinds[i] == "STEP") {
            key.interpolation = Interpolation::Hold;
        } else if ((kinds[i] == "BEZIER" || kinds[i] == "HERMITE") && !out.numbers.empty()) {
            key.interpolation = Interpolation::Cubic;
        } else if (kinds[i] != "LINEAR") {
            read.unknown_interpolation = kinds[i];
        }
        if (i > 0) in.apply(index, values.size(), kinds[i - 1] == "HERMITE", times[i] - times[i - 1], key);
        if (i + 1 < times.size()) out.apply(index, values.size(), kinds[i] == "HERMITE", times[i + 1] - times[i], key);
        read.curves[index % width].keys.push_back(key);
    }
    if (!read.curves.front().is_in_order())
        throw FileFault{fmt::format("damaged: the keys of \"{}\" go back in time", address)};
    return read;
}

}  // namespace framewise
