// A Collada animation is a set of channels. Each has a sampler's curves, and the address of the numbers that they
// replace.
#pragma once

#include <map>
#include <string>

#include <pugixml.hpp>

#include "extract/clip/curve.h"

namespace framewise {

/// Everything here throws a `FileFault`.
class ColladaFile {
public:
    explicit ColladaFile(const std::string& bytes);

    [[nodiscard]] pugi::xml_node top() const { return document_.child("COLLADA"); }
    /// The element that "#id" or "id" names; empty if there is none.
    [[nodiscard]] pugi::xml_node element(std::string_view url) const;

private:
    pugi::xml_document document_;
    std::map<std::string_view, pugi::xml_node> ids_;
};

[[nodiscard]] std::vector<double> numbers_in(pugi::xml_node element);

struct ColladaChannel {
    pugi::xml_node target;  ///< A node's matrix, translate, rotate or scale. Empty for anything else.
    size_t first = 0;       ///< The first of that element's numbers that the curves replace.
    std::vector<Curve> curves{};
    std::string unknown_interpolation{};
};

[[nodiscard]] ColladaChannel read_collada_channel(const ColladaFile& file, pugi::xml_node channel);

}  // namespace framewise
