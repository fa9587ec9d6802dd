#include "pipeline/api/common.h"

#include "locomotion/profile/profile_file.h"
#include "pipeline/api/call.h"

namespace framewise::api {

GameProfile::GameProfile(InputFile source) : source_(std::move(source)) {
    Call call;
    loaded_ = call.run(ErrorKind::BadProfile, [&] {
        return std::make_shared<const Profile>(load_profile(call.path_of(source_).generic_string(), {}));
    });
}

const std::string& GameProfile::name() const {
    return loaded_->name;
}

std::vector<std::string> GameProfile::bodies() const {
    std::vector<std::string> names;
    for (const BodyType& body : loaded_->bodies) names.push_back(body.name);
    return names;
}

std::vector<std::string> GameProfile::actions() const {
    std::vector<std::string> names;
    for (const Action& action : loaded_->actions) names.push_back(action.name);
    return names;
}

std::vector<FieldInfo> GameProfile::fields() const {
    std::vector<FieldInfo> fields;
    for (const FieldSpec& field : loaded_->fields)
        fields.push_back({field.name, field.action, std::string(info(field.figure).name), std::string(field.unit())});
    return fields;
}

Diagnostics Troubles::diagnostics() const {
    Diagnostics plain{{}, failures, warnings};
    for (const TypedError& error : errors) plain.errors.push_back(error.problem());
    return plain;
}

}  // namespace framewise::api
