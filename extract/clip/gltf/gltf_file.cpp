#include "extract/clip/gltf/gltf_file.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "core/error.h"
#include "core/text.h"
#include "core/uri.h"
#include "extract/clip/clip_file.h"

namespace framewise {
namespace {

template <typename Number>
Number number_at(const std::string& bytes, size_t at) {
    Number number{};
    std::memcpy(&number, &bytes[at], sizeof number);
    return number;
}

/// Gives the JSON, and leaves a GLB's binary chunk in `binary`.
std::string json_part(const Path& file, std::optional<std::string>& binary) {
    std::string bytes = read_bytes(file, kMostClipBytes);
    if (!bytes.starts_with("glTF")) {
        bytes = decode_text(std::move(bytes));
        if (!trim(bytes).starts_with('{')) throw FileFault{"cut short or not glTF: it has no glTF header"};
        return bytes;
    }
    constexpr size_t kHeaderBytes = 12;
    constexpr size_t kChunkHeaderBytes = 8;
    if (bytes.size() < kHeaderBytes || number_at<std::uint32_t>(bytes, 8) > bytes.size())
        throw FileFault{"the GLB is cut short"};
    if (number_at<std::uint32_t>(bytes, 4) != 2) throw FileFault{"only glTF 2 is read; export it again as that"};
    bytes.resize(number_at<std::uint32_t>(bytes, 8));
    std::string json;
    for (size_t at = kHeaderBytes; at + kChunkHeaderBytes <= bytes.size();) {
        const size_t length = number_at<std::uint32_t>(bytes, at);
        const std::string type = bytes.substr(at + 4, 4);
        at += kChunkHeaderBytes;
        if (length > bytes.size() - at) throw FileFault{"the GLB is cut short or damaged: a chunk runs past its end"};
        if (type == "JSON") json = bytes.substr(at, length);
        if (type.starts_with("BIN")) binary = bytes.substr(at, length);
        at += length;
    }
    return json.substr(0, json.find('\0'));  // Some writers pad it with zeros.
}

size_t size_or(const JsonView& object, std::string_view key, size_t otherwise) {
    const std::optional<JsonView> value = object.find(key);
    return value ? static_cast<size_t>(value->integer_from(0)) : otherwise;
}

struct ComponentType {
    size_t bytes;
    double (*read)(const std::string&, size_t);
    double unit;  ///< The stored value that stands for 1 in a normalised accessor.
};

template <typename Number>
ComponentType component_type() {
    return {sizeof(Number),
            [](const std::string& bytes, size_t at) { return static_cast<double>(number_at<Number>(bytes, at)); },
            std::is_integral_v<Number> ? static_cast<double>(std::numeric_limits<Number>::max()) : 1};
}

ComponentType component_type(const JsonView& code) {
    static const std::map<int, ComponentType> types{
        {5120, component_type<std::int8_t>()},   {5121, component_type<std::uint8_t>()},
        {5122, component_type<std::int16_t>()},  {5123, component_type<std::uint16_t>()},
        {5125, component_type<std::uint32_t>()}, {5126, component_type<float>()}};
    const auto type = types.find(code.integer_from(0));
    if (type == types.end()) code.fail("no component type of glTF");
    return type->second;
}

std::string bytes_at_uri(const JsonView& uri) {
    const std::string text = uri.text();
    if (text.starts_with("data:")) {
        std::optional<std::string> bytes = from_base64(std::string_view(text).substr(text.find(',') + 1));
        if (!bytes) uri.fail("the data is not base64");
        return std::move(*bytes);
    }
    Path file = path_from(uri.file(), percent_decoded(text));
    // Some exporters do not escape a name at all.
    if (std::error_code unknown;
        !std::filesystem::exists(file, unknown) && std::filesystem::exists(uri.path(), unknown))
        file = uri.path();
    if (!may_open_as_buffer(uri.file(), file))
        uri.fail(fmt::format("the buffer \"{}\" is not a .bin file in or under the glTF's folder", text));
    try {
        return read_bytes(file, kMostClipBytes);
    } catch (const Error& error) {
        throw FileFault{fmt::format("its buffer \"{}\": {}", text, error.problem().cause)};
    }
}

}  // namespace

GltfFile::GltfFile(const Path& file) : json_(JsonView::parse(json_part(file, binary_chunk_), file)) {
    const std::optional<JsonView> asset = json_.find("asset");
    if (!asset) throw FileFault{"cut short or not glTF: it has no \"asset\""};
    const std::optional<JsonView> version = asset->find("version");
    if (version && version->is_text() && !version->text().starts_with('2'))
        throw FileFault{"only glTF 2 is read; export it again as that"};
}

const std::vector<JsonView>& GltfFile::list(const std::string& name) {
    if (!lists_.contains(name)) lists_.emplace(name, json_.items(name));
    return lists_.at(name);
}

size_t GltfFile::index_in(const std::string& name, const JsonView& index) {
    const auto place = static_cast<size_t>(index.integer_from(0));
    if (place >= list(name).size()) index.fail(fmt::format("there are only {} {}", list(name).size(), name));
    return place;
}

const std::string& GltfFile::buffer(const JsonView& index) {
    const size_t place = index_in("buffers", index);
    const std::optional<JsonView> uri = list("buffers")[place].find("uri");
    if (!uri && place == 0 && binary_chunk_) return *binary_chunk_;
    if (!uri) list("buffers")[place].fail("the buffer has no data");
    if (!buffers_.contains(place)) buffers_.emplace(place, bytes_at_uri(*uri));
    return buffers_.at(place);
}

std::vector<double> GltfFile::stored_numbers(const JsonView& place, const JsonView& typed, size_t count, size_t width) {
    const JsonView& view = item("bufferViews", place.at("bufferView"));
    if (const auto extensions = view.find("extensions")) {
        for (const JsonView& extension : extensions->members()) {
            if (extension.key().ends_with("meshopt_compression"))
                throw FileFault{
                    fmt::format("its data is compressed by {}, which is not read. Pack it again without gltfpack's -c",
                                extension.key())};
        }
    }
    const ComponentType type = component_type(typed.at("componentType"));
    const std::string& bytes = buffer(view.at("buffer"));
    const size_t view_start = size_or(view, "byteOffset", 0);
    const size_t start = view_start + size_or(place, "byteOffset", 0);
    const size_t stride = std::max(size_or(view, "byteStride", 0), width * type.bytes);
    if (start + (count - 1) * stride + width * type.bytes >
        std::min(bytes.size(), view_start + size_or(view, "byteLength", 0)))
        place.fail("cut short or damaged: the numbers run past the end of their buffer");
    const std::optional<JsonView> normalised = typed.find("normalized");
    const bool is_normalised = type.unit != 1 && normalised && normalised->boolean();
    std::vector<double> numbers(count * width);
    for (size_t i = 0; i < numbers.size(); ++i) {
        const double number = type.read(bytes, start + i / width * stride + i % width * type.bytes);
        numbers[i] = is_normalised ? std::max(number / type.unit, -1.0) : number;
    }
    return numbers;
}

std::vector<double> GltfFile::numbers(const JsonView& accessor_index, size_t width) {
    const JsonView& accessor = item("accessors", accessor_index);
    const std::string type = width == 1 ? "SCALAR" : fmt::format("VEC{}", width);
    if (accessor.at("type").text() != type) accessor.at("type").fail("expected " + type);
    constexpr size_t kMostElements = 20'000'000;
    const auto count = static_cast<size_t>(accessor.at("count").integer_from(1));
    if (count > kMostElements) accessor.at("count").fail(fmt::format("past the limit of {}", kMostElements));
    std::vector<double> numbers = accessor.find("bufferView") ? stored_numbers(accessor, accessor, count, width)
                                                              : std::vector<double>(count * width);
    // A sparse accessor lists the elements that differ from those.
    const std::optional<JsonView> sparse = accessor.find("sparse");
    if (!sparse) return numbers;
    const auto changed = static_cast<size_t>(sparse->at("count").integer_from(1));
    const std::vector<double> places = stored_numbers(sparse->at("indices"), sparse->at("indices"), changed, 1);
    const std::vector<double> values = stored_numbers(sparse->at("values"), accessor, changed, width);
    for (size_t i = 0; i < changed; ++i) {
        if (const bool is_within = places[i] >= 0 && places[i] < static_cast<double>(count); !is_within)
            sparse->fail("an index lies past the accessor's end");
        std::copy_n(&values[i * width], width, &numbers[static_cast<size_t>(places[i]) * width]);
    }
    return numbers;
}

bool may_open_as_buffer(const Path& gltf, const Path& buffer) {
    return extension_of(buffer) == ".bin" && !relative_text(buffer, gltf.parent_path()).starts_with("../");
}

}  // namespace framewise
