#include "reference/history/history_file.h"

#include <nlohmann/json.hpp>

#include "core/keyed_json.h"
#include "core/text.h"

namespace framewise {
namespace {

/// Entries are open, since a user may keep keys of their own in them.
schema::Type investigation_type() {
    using namespace schema;
    const Type input = object({
        {"path", text(), "Relative to the project."},
        {"sha256", text(), "Of the file's content."},
    });
    return object(
               {
                   {"id", text(), "Its name. Ours end in # and a number."},
                   {"topic", text(), "The part of the reference that it belongs to."},
                   {"fields", list(text()), "The fields that it is about."},
                   {"body", text().or_null(), "The body type that it is about."},
                   {"method", text(), "What was done."},
                   {"result", text(), "What came of it."},
                   {"outcome", choice("outcome", outcome_names()), "What became of the result.", by_default("Found")},
                   {"inputs", list(input.open()), "The files that it was worked out from."},
                   {"supersededBy", text().or_null(), "The id of the investigation that replaced it."},
               })
        .open();
}

schema::Type question_type() {
    using namespace schema;
    const Type question = object({
        {"topic", text(), "The part of the reference that it belongs to."},
        {"field", text(), "The field that it is about."},
        {"body", text().or_null(), "The body type that it is about."},
        {"question", text(), "What is not known."},
        {"generated", boolean(), "Whether a run wrote it, and so may remove it.", by_default("false")},
    });
    return either({text(), question.open()});
}

/// The user's entries are shown, never rewritten, so a value of any type will do.
std::string shown(const JsonView& entry, std::string_view key) {
    const std::optional<JsonView> value = entry.find(key);
    if (!value) return "";
    return value->is_text() ? value->text() : value->raw().dump();
}

Investigation read_investigation(const KeyedJson& entry, std::vector<Problem>& warnings) {
    Investigation investigation{.stored = entry.raw().dump()};
    if (!entry.is_object()) entry.fail("an investigation is an object with a method, a result and an outcome");
    try {
        entry.allow_keys(entry.type().key_names());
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
    investigation.outcome = static_cast<Outcome>(entry.at("outcome").choice());
    if (entry.find("inputs")) investigation.inputs.emplace();
    for (const JsonView& input : entry.items("inputs")) {
        investigation.inputs->push_back({shown(input, "path"), shown(input, "sha256")});
    }
    return investigation;
}

OpenQuestion read_question(const KeyedJson& entry) {
    OpenQuestion question{.topic = shown(entry, "topic"),
                          .body = shown(entry, "body"),
                          .question = shown(entry, "question"),
                          .stored = entry.raw().dump()};
    if (question.question.empty()) question.question = entry.is_text() ? entry.text() : question.stored;
    if (!entry.is_object() || !entry.at("generated").boolean()) return question;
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

const schema::Type& history_type() {
    using namespace schema;
    static const Type type = document({
        {"investigations", list(investigation_type()), "What was looked into, and what came of it."},
        {"openQuestions", list(question_type()), "What is still to be found. Your own may be plain text."},
    });
    return type;
}

History read_history(const Path& file, std::vector<Problem>& warnings) {
    const KeyedJson json(JsonView::read(file), history_type());
    History history;
    for (const KeyedJson& entry : json.items("investigations"))
        history.investigations.push_back(read_investigation(entry, warnings));
    for (const KeyedJson& entry : json.items("openQuestions")) history.open_questions.push_back(read_question(entry));
    Json extras = Json::object();
    for (const char* key : {"$schema", "note"}) {
        if (const auto value = json.JsonView::find(key)) extras[key] = value->raw();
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
