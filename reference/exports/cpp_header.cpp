#include "reference/exports/cpp_header.h"

#include <algorithm>

#include "locomotion/check/reference_engine.h"
#include "reference/exports/identifiers.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

/// The keywords; the names that the header itself uses; and macros of compilers, the C library and Windows.
constexpr std::string_view kReserved =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class compl "
    "concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default "
    "delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template this "
    "thread_local throw true try typedef typeid typename typeof union unsigned using virtual void volatile wchar_t "
    "while xor xor_eq "
    "std Locomotion Stamina "
    "errno linux unix i386 stdin stdout stderr NULL EOF NAN INFINITY near far small interface TRUE FALSE";

/// What follows the "k". The prefix keeps a name clear of keywords, macros and our types, but not of `kStamina`.
std::string constant_name(std::string body, const Table& table) {
    if (body != "Stamina") return body;
    do body += "Body";
    while (table.bodies.contains(body));
    return body;
}

/// `Field` spells the reference controller's constants with a capital.
std::string enumerator_of(std::string name) {
    name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

}  // namespace

std::string cpp_header(const Table& table, const Profile& profile) {
    const Identifiers identifiers(profile, kReserved);
    const auto members = [&](Topic topic, const Cells& cells) {
        return members_view(profile.fields_of(topic), cells, table, identifiers);
    };
    const auto body_view = [&](const auto& body) -> View {
        return {{"body", constant_name(body.first, table)}, {"values", members(Topic::Locomotion, body.second)}};
    };
    std::vector<View> constants;
    for (const FieldSpec& field : profile.fields) {
        if (!is_a_controller_constant(field)) continue;
        constants.push_back({{"enumerator", enumerator_of(field.name)},
                             {"owner", field.topic == Topic::Stamina ? "stamina" : "body"},
                             {"name", field.name},
                             {"optional", !always_has_a_value(field, table)}});
    }
    const auto is_whole = [&](const FieldSpec& field) { return always_has_a_value(field, table); };
    return render("exports/locomotion.h", {{"has_optional", !std::ranges::all_of(profile.fields, is_whole)},
                                           {"fields", members(Topic::Locomotion, {})},
                                           {"bodies", list_view(table.bodies, body_view)},
                                           {"stamina", members(Topic::Stamina, table.stamina)},
                                           {"constants", constants}});
}

}  // namespace framewise
