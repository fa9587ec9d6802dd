#include "reference/history/history_file.h"

#include <nlohmann/json.hpp>

#include "core/text.h"

namespace framewise {
namespace {

/// The user's entries are shown, never rewritten, so a value of any type will do.
std::string shown(const JsonView& entry, std::string_view key) {
    const std::optional<JsonView> value = entry.find(key);
    if (!value) return "";
    return value->is_text() ? value->text() : value->raw().dump();
}

Investigation read_investigation(const JsonView& entry, std::vector<Problem>& warnings) {
    Investigation investigation{.stored = entry.raw().dump()};
    if (!entry.is_object()) entry.fail("an investigation is an object with a method, a result and an outcome");
    try {
        entry.allow_keys({"id", "topic", "fields", "body", "method", "result", "outcome", "inputs", "supersededBy"});
    } catch (const Error& unknown) {
        warnings.push_back({unknown.problem().file, unknown.problem().cause + " It is kept as it is"});
    }
    investigation.id = shown(entry, "id");
    investigation.topic = shown(entry, "topic");
    investigation.body = shown(entry, "body");
    investigation.method = shown(entry, "method");
    investigation.result = shown(entry, "result");
    investigation.superseded_by = shown(entry, "supersededBy");
    for (const JsonView& field : entry.items("fields")) investigation.fields.push_back(field.text());
    if (const auto outcome = entry.find("outcome")) {
        investigation.outcome = static_cast<Outcome>(outcome->choice("outcome", outcome_names()));
    }
    if (entry.find("inputs")) investigation.inputs.emplace();
    for (const JsonView& input : entry.items("inputs")) {
        investigation.inputs->push_back({shown(input, "path"), shown(input, "sha256")});
    }
    return investigation;
}

OpenQuestion read_question(const JsonView& entry) {
    OpenQuestion question{.topic = shown(entry, "topic"),
                          .body = shown(entry, "body"),
                          .question = shown(entry, "question"),
                          .stored = entry.raw().dump()};
    if (question.question.empty()) question.question = entry.is_text() ? entry.text() : question.stored;
    const std::optional<JsonView> generated = entry.find("generated");
    if (!generated || !generated->boolean()) return question;
    if (entry.find("field")) question.field = FieldSpec{shown(entry, "field")};
    return question;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

/// Our keys over whatever else the stored entry holds.
Json over_stored(const std::string& stored, Json ours) {
    if (stored.empty()) return ours;
    const Json old = Json::parse(stored);
    for (const auto& [key, value] : old.items()) {
        bool replaced = false;
        for (const auto& own : ours.items()) replaced = replaced || same_ignoring_case(own.key(), trim(key));
        if (!replaced) ours[key] = value;
    }
    return ours;
}

Json investigation_json(const Investigation& entry) {
    if (!entry.is_ours()) return Json::parse(entry.stored);
    return over_stored(entry.stored, {{"id", entry.id},
                                      {"topic", entry.topic},
                                      {"fields", entry.fields},
                                      {"body", text_or_null(entry.body)},
                                      {"method", entry.method},
                                      {"result", entry.result},
                                      {"outcome", name_of(entry.outcome)},
                                      {"inputs", inputs_json(*entry.inputs)},
                                      {"supersededBy", text_or_null(entry.superseded_by)}});
}

Json question_json(const OpenQuestion& entry) {
    if (!entry.field) return Json::parse(entry.stored);
    return over_stored(entry.stored, {{"topic", entry.topic},
                                      {"field", entry.field->name},
                                      {"body", text_or_null(entry.body)},
                                      {"question", entry.question},
                                      {"generated", true}});
}

}  // namespace

History read_history(const Path& file, std::vector<Problem>& warnings) {
    const JsonView json = JsonView::read(file);
    json.require_format({"investigations", "openQuestions"});
    History history;
    for (const JsonView& entry : json.items("investigations"))
        history.investigations.push_back(read_investigation(entry, warnings));
    for (const JsonView& entry : json.items("openQuestions")) history.open_questions.push_back(read_question(entry));
    Json extras = Json::object();
    for (const char* key : {"$schema", "note"}) {
        if (const auto value = json.find(key)) extras[key] = value->raw();
    }
    history.stored = extras.dump();
    return history;
}

Json history_json(const History& history) {
    Json json = over_stored(history.stored, {{"format", kFormat}});
    json["investigations"] = Json::array();
    json["openQuestions"] = Json::array();
    for (const Investigation& entry : history.investigations)
        json["investigations"].push_back(investigation_json(entry));
    for (const OpenQuestion& entry : history.open_questions) json["openQuestions"].push_back(question_json(entry));
    return json;
}

Json inputs_json(const std::vector<Input>& inputs) {
    Json list = Json::array();
    for (const Input& input : inputs) list.push_back({{"path", input.path}, {"sha256", input.sha256}});
    return list;
}

}  // namespace framewise
