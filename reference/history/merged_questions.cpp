#include "reference/history/merged_questions.h"

#include <map>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

using Texts = std::vector<std::string>;

/// Gathers values under their keys, which keep the order in which they were first seen.
class Groups {
public:
    void add(const std::string& key, const std::string& value) {
        const auto [place, is_new] = places_.try_emplace(key, groups.size());
        if (is_new) groups.emplace_back(key, Texts{});
        Texts& values = groups[place->second].second;
        if (values.empty() || values.back() != value) values.push_back(value);
    }

    std::vector<std::pair<std::string, Texts>> groups;

private:
    std::map<std::string, size_t> places_;
};

MergedQuestion merge(const FieldSpec& field, const std::vector<const OpenQuestion*>& questions) {
    Texts bodies;
    Groups bodies_by_remark;
    for (const OpenQuestion* question : questions) {
        bodies.push_back(question->body);
        for (const std::string& remark : question->remarks) bodies_by_remark.add(remark, question->body);
    }
    Groups remarks_by_bodies;
    for (const auto& [remark, some] : bodies_by_remark.groups) remarks_by_bodies.add(join(some, ", "), remark);

    const std::string all = join(bodies, ", ");
    MergedQuestion merged{
        field, fmt::format("{}{}: what is {}?", field.name, all.empty() ? "" : " (" + all + ")", field.meaning)};
    for (const auto& [some, remarks] : remarks_by_bodies.groups) {
        // Only the first group opens with the value for now, and so reads as a sentence with no name before it.
        if (some == all && merged.details.empty()) {
            merged.text += " " + join(remarks, "; ") + ".";
        } else {
            merged.details.push_back(some + ": " + join(remarks, "; ") + ".");
        }
    }
    return merged;
}

}  // namespace

std::vector<MergedQuestion> merged_questions(const std::vector<OpenQuestion>& questions) {
    std::vector<MergedQuestion> merged;
    std::map<std::pair<Topic, FieldSpec>, std::vector<const OpenQuestion*>> by_field;
    for (const OpenQuestion& question : questions) {
        if (question.field && !question.remarks.empty()) {
            by_field[{question.field->topic, *question.field}].push_back(&question);
        } else {
            merged.push_back({question.field, question.question});
        }
    }
    for (const auto& [key, own] : by_field) merged.push_back(merge(key.second, own));
    return merged;
}

}  // namespace framewise
