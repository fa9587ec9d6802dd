#include "reference/exports/csharp.h"

#include "reference/exports/identifiers.h"
#include "reference/templates/table_views.h"

namespace framewise {
namespace {

/// The keywords; the file's own types, whose members may not share their names; and the members of every object.
constexpr std::string_view kReserved =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double "
    "else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal "
    "is lock long namespace new null object operator out override params private protected public readonly ref return "
    "sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked "
    "unsafe ushort using virtual void volatile while "
    "Locomotion Bodies Stamina "
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";

}  // namespace

std::string csharp_source(const Table& table, const Profile& profile) {
    const Identifiers identifiers(profile, kReserved);
    const auto body_view = [&](const auto& body) -> View {
        return {{"body", identifiers.of(body.first)},
                {"values", members_view(profile.fields_of(Topic::Locomotion), body.second, table, identifiers)}};
    };
    return render("exports/Locomotion.cs",
                  {{"fields", members_view(profile.fields_of(Topic::Locomotion), {}, table, identifiers)},
                   {"bodies", list_view(table.bodies, body_view)},
                   {"stamina", members_view(profile.fields_of(Topic::Stamina), table.stamina, table, identifiers)}});
}

}  // namespace framewise
