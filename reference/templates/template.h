// Pages and source files are written from Mustache templates (https://mustache.github.io/mustache.5.html). A template
// holds the layout and the wording, and lies beside the code that makes its `View`: the plain data that fills it in.
// Each {{name}} is escaped for the template's language, so a view holds users' text just as they typed it.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace framewise {

/// A flag, a text, a list, or an object of named views. It is cheap to copy.
/// Empty text counts as false. Beside each list `name`, a template has the flag `name?`: whether it has any item.
class View {
public:
    struct Member;
    struct Node;

    View(bool flag = false);
    View(const char* text);
    View(std::string_view text);
    View(std::string text);
    View(size_t count);
    View(std::vector<View> items);
    View(const std::vector<std::string>& texts);
    View(std::initializer_list<Member> members);

    /// A list that may be too long to hold: each item is made, written and dropped in turn. Its section takes whole
    /// lines of the template, and sees only the item's own names.
    [[nodiscard]] static View streamed(size_t count, std::function<View(size_t)> item);
    [[nodiscard]] static View streamed(std::vector<std::string> texts);

    /// This object with more members.
    [[nodiscard]] View with(std::initializer_list<Member> members) const;

    [[nodiscard]] const Node& node() const { return *node_; }

private:
    std::shared_ptr<Node> node_;
};

struct View::Member {
    const char* name;
    View value;
};

/// A list of `view_of(item)` for each item.
template <typename Items, typename Function>
[[nodiscard]] View list_view(const Items& items, Function view_of) {
    std::vector<View> views;
    views.reserve(items.size());
    for (const auto& item : items) views.push_back(view_of(item));
    return views;
}

/// Fills in the template reference/`name`.mustache. The extension in `name` says how text is escaped.
[[nodiscard]] std::string render(const std::string& name, const View& view);

}  // namespace framewise
