#include "reference/history/investigations.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

/// All that one kind of source had to say about one owner.
struct Inquiry {
    Topic topic{};
    std::string owner;
    std::set<std::string> methods;
    std::set<Input> inputs;
    std::set<FieldSpec> fields;
    std::vector<std::string> readings;
    std::vector<std::string> gaps;
    bool any_adopted = false;
    bool any_stands = false;  ///< A reading that could feed a field, and that nothing better contradicts.
    bool any_rejected = false;
};

class Inquiries {
public:
    Inquiry& about(const FieldSpec& field, const std::string& owner, const Origin& origin) {
        const Topic topic = field.topic;
        Inquiry& inquiry =
            by_id[fmt::format("{}/{}/{}", name_of(topic), owner.empty() ? "all" : owner, name_of(origin.source))];
        inquiry.topic = topic;
        inquiry.owner = owner;
        inquiry.methods.insert(origin.method);
        inquiry.inputs.insert(origin.inputs.begin(), origin.inputs.end());
        if (!origin.inputs.empty()) inquiry.fields.insert(field);
        return inquiry;
    }

    std::map<std::string, Inquiry> by_id;
};

std::string reading_text(const Reading& reading, Standing standing) {
    std::string role;
    if (!standing.adopted && reading.field.is_ranked() && !reading.only_names_a_field()) role = "; a cross-check";
    if (!standing.agrees) role += standing.adopted ? "; disagrees with another of its rank" : " that disagrees";
    return fmt::format("{} {} ({}{})", reading.field.name, estimate_text(reading.estimate, reading.field),
                       reading.evidence, role);
}

Outcome outcome_of(const Inquiry& inquiry) {
    if (inquiry.any_adopted) return Outcome::Adopted;
    if (inquiry.any_stands) return Outcome::Found;
    return inquiry.any_rejected ? Outcome::Rejected : Outcome::DeadEnd;
}

Investigation write_up(const std::string& id, const Inquiry& inquiry) {
    Investigation entry{.id = id, .topic = name_of(inquiry.topic), .outcome = outcome_of(inquiry)};
    if (inquiry.topic == Topic::Locomotion) entry.body = inquiry.owner;
    for (const FieldSpec& field : inquiry.fields) entry.fields.push_back(field.name);
    entry.inputs.emplace(inquiry.inputs.begin(), inquiry.inputs.end());
    std::vector<std::string> paths;
    std::ranges::transform(inquiry.inputs, std::back_inserter(paths), &Input::path);
    entry.method =
        fmt::format("{} ({})", join({inquiry.methods.begin(), inquiry.methods.end()}, "; "), join(paths, ", "));
    std::vector<std::string> parts;
    if (!inquiry.readings.empty()) parts.push_back(join(inquiry.readings, "; ") + ".");
    if (!inquiry.gaps.empty()) parts.push_back("Not read: " + join(inquiry.gaps, "; ") + ".");
    entry.result = join(parts, " ");
    return entry;
}

std::string line_of(const Investigation& entry) {
    return entry.id.substr(0, entry.id.rfind('#'));
}

}  // namespace

const std::vector<std::string>& outcome_names() {
    static const std::vector<std::string> names{"Found", "Adopted", "Superseded", "Rejected", "DeadEnd"};
    return names;
}

std::string name_of(Outcome outcome) {
    return outcome_names().at(static_cast<size_t>(outcome));
}

std::vector<Investigation> investigate(const Findings& findings, const std::vector<Standing>& standings) {
    Inquiries inquiries;
    for (size_t i = 0; i < findings.readings.size(); ++i) {
        const Reading& reading = findings.readings[i];
        Inquiry& inquiry = inquiries.about(reading.field, reading.owner, reading.origin);
        inquiry.readings.push_back(reading_text(reading, standings[i]));
        inquiry.any_adopted |= standings[i].adopted;
        if (!reading.cross_check_only || reading.only_names_a_field())
            (standings[i].agrees ? inquiry.any_stands : inquiry.any_rejected) = true;
    }
    for (const Gap& gap : findings.gaps) {
        std::vector<std::string>& gaps = inquiries.about(gap.field, gap.owner, gap.origin).gaps;
        if (std::ranges::count(gaps, gap.why) == 0) gaps.push_back(gap.why);
    }
    std::vector<Investigation> entries;
    for (const auto& [id, inquiry] : inquiries.by_id) {
        if (!inquiry.inputs.empty()) entries.push_back(write_up(id, inquiry));
    }
    return entries;
}

bool is_of_a_move(const Investigation& entry) {
    return entry.is_ours() && entry.topic == name_of(Topic::FrameData) && !entry.fields.empty() &&
           entry.fields.front() != frame_count_field().name;
}

void record_investigations(std::vector<Investigation>& history, const std::vector<Investigation>& fresh) {
    std::set<std::string> ids;
    std::multimap<std::string, size_t> current;  // A merge of two branches can leave two on one line.
    for (size_t i = 0; i < history.size(); ++i) {
        ids.insert(history[i].id);
        if (history[i].is_ours() && history[i].outcome != Outcome::Superseded) current.emplace(line_of(history[i]), i);
    }
    std::map<std::string, std::string> successor;
    for (const Investigation& entry : fresh) {
        const auto [first, last] = current.equal_range(entry.id);
        const auto same = std::find_if(first, last, [&](const auto& known) {
            return history[known.second].result == entry.result && history[known.second].outcome == entry.outcome;
        });
        if (same != last) {
            Investigation& kept = history[same->second];
            kept.method = entry.method;
            // A built-in profile's file changes between releases, and a sheet's with each edit of another move. That is
            // no news while the figures stay.
            const auto is_shared = [&](const Input& input) {
                return input.path.starts_with("profile:") || entry.id.ends_with("/sheet");
            };
            std::vector<Input> inputs = *entry.inputs;
            for (Input& input : inputs) {
                const auto known = std::ranges::find(*kept.inputs, input.path, &Input::path);
                if (is_shared(input) && known != kept.inputs->end()) input = *known;
            }
            kept.inputs = std::move(inputs);
            successor[entry.id] = kept.id;
            current.erase(same);
            continue;
        }
        int number = 1;
        while (!ids.insert(fmt::format("{}#{}", entry.id, number)).second) ++number;
        history.push_back(entry);
        history.back().id = successor[entry.id] = fmt::format("{}#{}", entry.id, number);
    }
    for (const auto& [line, index] : current) {
        history[index].outcome = Outcome::Superseded;
        history[index].superseded_by = successor[line];
    }
}

}  // namespace framewise
