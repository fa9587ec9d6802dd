#include "reference/templates/template.h"

#include <stdexcept>
#include <variant>

#include <kainjow/mustache.hpp>

#include "core/text.h"
#include "reference/templates/escaping.h"
#include "reference/templates/template_files.h"

namespace framewise {

struct View::Node {
    struct Stream {
        size_t count = 0;
        std::function<View(size_t)> item;
    };

    std::variant<bool, std::string, std::vector<View>, std::vector<Member>, Stream> value;
};

namespace {

namespace mustache = kainjow::mustache;
using Stream = View::Node::Stream;

/// Mustache drops a line that holds only a tag, but this library does so only where a section was entered. An empty
/// section that is always entered, after each line's last tag, makes it so for all.
std::string source_of(const std::string& file) {
    return with_replaced(std::string(template_files().at(file)), "}}\n", "}}{{^_}}{{/_}}\n");
}

/// Finds {{>folder/file}} among the files that are compiled in.
class Context : public mustache::context<std::string> {
public:
    using context::context;

    [[nodiscard]] const mustache::data* get_partial(const std::string& name) const override {
        return &partials_.try_emplace(name, source_of(name)).first->second;
    }

private:
    mutable std::map<std::string, mustache::data> partials_;
};

/// What the library writes to, in place of a stream whose text would have to be copied out.
struct Output {
    std::string text;

    void operator<<(const std::string& piece) { text += piece; }
};

class Renderer {
public:
    explicit Renderer(Escape escape) : escape_(escape) {}

    /// The template, or a section of one, filled in with each view in turn.
    std::string render_each(const std::string& source, const Stream& views) {
        mustache::mustache& parsed = parsed_.try_emplace(source, source).first->second;
        parsed.set_custom_escape(escape_);
        Output output;
        for (size_t i = 0; i < views.count && parsed.is_valid(); ++i) {
            const mustache::data data = data_of(views.item(i));
            Context context(&data);
            parsed.render(context, output);
        }
        if (!parsed.is_valid()) throw std::logic_error("a template is malformed: " + parsed.error_message());
        return std::move(output.text);
    }

private:
    mustache::data object_data(const std::vector<View::Member>& members) {
        mustache::data object;
        for (const auto& [name, member] : members) {
            object[name] = data_of(member);
            const auto* items = std::get_if<std::vector<View>>(&member.node().value);
            const auto* stream = std::get_if<Stream>(&member.node().value);
            if (items != nullptr || stream != nullptr)
                object[name + std::string("?")] = items != nullptr ? !items->empty() : stream->count > 0;
        }
        return object;
    }

    mustache::data data_of(const View& view) {
        const auto& value = view.node().value;
        if (const auto* text = std::get_if<std::string>(&value))
            return text->empty() ? mustache::data(false) : mustache::data(*text);
        if (const auto* members = std::get_if<std::vector<View::Member>>(&value)) return object_data(*members);
        if (const auto* items = std::get_if<std::vector<View>>(&value)) {
            mustache::data list(mustache::data::type::list);
            // The library can only copy an item in, with all that it holds.
            auto& own = const_cast<mustache::list&>(list.list_value());
            own.reserve(items->size());
            for (const View& item : *items) own.push_back(data_of(item));
            return list;
        }
        if (std::holds_alternative<Stream>(value)) {
            return mustache::lambda2([this, view](const std::string& section, const mustache::renderer&) {
                std::string lines = render_each(section, std::get<Stream>(view.node().value));
                if (lines.ends_with('\n')) lines.pop_back();  // The closing tag's own line end follows.
                return lines;
            });
        }
        return std::get<bool>(value);
    }

    Escape escape_;
    std::map<std::string, mustache::mustache> parsed_;  ///< By source: a stream within a stream comes round often.
};

template <typename Value>
std::shared_ptr<View::Node> node_of(Value value) {
    return std::make_shared<View::Node>(View::Node{std::move(value)});
}

}  // namespace

View::View(bool flag) : node_(node_of(flag)) {}
View::View(const char* text) : View(std::string(text)) {}
View::View(std::string_view text) : View(std::string(text)) {}
View::View(std::string text) : node_(node_of(std::move(text))) {}
View::View(size_t count) : View(std::to_string(count)) {}
View::View(std::vector<View> items) : node_(node_of(std::move(items))) {}
View::View(const std::vector<std::string>& texts) : View(std::vector<View>(texts.begin(), texts.end())) {}
View::View(std::initializer_list<Member> members) : node_(node_of(std::vector<Member>(members))) {}

View View::streamed(size_t count, std::function<View(size_t)> item) {
    View view;
    view.node_->value = Stream{count, std::move(item)};
    return view;
}

View View::streamed(std::vector<std::string> texts) {
    const size_t count = texts.size();
    return streamed(count, [all = std::move(texts)](size_t i) { return View(all[i]); });
}

View View::with(std::initializer_list<Member> members) const {
    std::vector<Member> all = std::get<std::vector<Member>>(node_->value);
    all.insert(all.end(), members);
    View view;
    view.node_->value = std::move(all);
    return view;
}

std::string render(const std::string& name, const View& view) {
    return Renderer(escape_for(name)).render_each(source_of(name + ".mustache"), {1, [&](size_t) { return view; }});
}

}  // namespace framewise
