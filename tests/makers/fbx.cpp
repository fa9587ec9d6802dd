#include "tests/makers/fbx.h"

#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/text.h"

namespace framewise {
namespace {

long long fbx_time(double seconds) {
    return std::llround(seconds * 46'186'158'000.0);
}
std::string numbers(Vec3 v) {
    return number_text(v.x, 5) + "," + number_text(v.y, 5) + "," + number_text(v.z, 5);
}

std::string array(const std::string& name, size_t count, const std::vector<std::string>& items) {
    return fmt::format("\t\t{}: *{} {{\n\t\t\ta: {}\n\t\t}}\n", name, count, join(items, ","));
}

class Writer {
public:
    void add_node(const FbxNode& node) {
        std::string properties = fmt::format("\t\t\tP: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{}\n",
                                             numbers(node.translation));
        for (const auto& [name, value] : node.properties) {
            properties += fmt::format("\t\t\tP: \"{}\", \"Vector3D\", \"Vector\", \"\",{}\n", name, numbers(value));
        }
        const int id =
            add("Model", "Model::" + node.name, node.triangles.empty() ? "LimbNode" : "Mesh", block(properties));
        ids_[node.name] = id;
        connect(id, ids_[node.parent]);
        if (node.triangles.empty()) return;
        std::vector<std::string> vertices;
        std::vector<std::string> corners;
        for (int i = 0; const Vec3& vertex : node.triangles) {
            vertices.push_back(numbers(vertex));
            corners.push_back(std::to_string(i % 3 == 2 ? ~i : i));
            ++i;
        }
        connect(add("Geometry", "Geometry::", "Mesh",
                    array("Vertices", 3 * vertices.size(), vertices) +
                        array("PolygonVertexIndex", corners.size(), corners)),
                id);
    }

    void add_take(const FbxTake& take) {
        const std::string span = fmt::format(
            "\t\t\tP: \"LocalStart\", \"KTime\", \"Time\", \"\",{}\n\t\t\tP: \"LocalStop\", \"KTime\", \"Time\", "
            "\"\",{}\n",
            fbx_time(take.start), fbx_time(take.stop));
        const int stack = add("AnimationStack", "AnimStack::" + take.name, "", block(span));
        std::vector<int> layers;
        for (const auto& settings : take.layers) {
            std::string properties;
            for (const auto& [name, value] : settings)
                properties += fmt::format("\t\t\tP: \"{}\", \"Number\", \"\", \"\",{}\n", name, value);
            layers.push_back(add("AnimationLayer",
                                 layers.empty() ? "AnimLayer::Base" : fmt::format("AnimLayer::Layer{}", layers.size()),
                                 "", settings.empty() ? "" : block(properties)));
            connect(layers.back(), stack);
        }
        for (const FbxCurve& curve : take.curves) {
            const int group = add("AnimationCurveNode", "AnimCurveNode::" + curve.property.substr(4, 1), "", "");
            connect(group, layers.at(curve.layer));
            connect(group, ids_.at(curve.node), curve.property);
            for (size_t i = 0;
                 const auto& [label, axis] : {std::pair{"d|X", &Vec3::x}, {"d|Y", &Vec3::y}, {"d|Z", &Vec3::z}}) {
                std::vector<std::string> times;
                std::vector<std::string> values;
                for (const auto& [seconds, value] : curve.keys) {
                    times.push_back(std::to_string(fbx_time(seconds)));
                    values.push_back(number_text(value.*axis, 5));
                }
                connect(add("AnimationCurve", "AnimCurve::", "",
                            array("KeyTime", times.size(), times) + array("KeyValueFloat", values.size(), values) +
                                curve.more.at(i++)),
                        group, label);
            }
        }
    }

    static std::string block(const std::string& properties) {
        return "\t\tProperties70:  {\n" + properties + "\t\t}\n";
    }

    std::string objects;
    std::string connections;

private:
    int add(const std::string& kind, const std::string& name, const std::string& type, const std::string& body) {
        objects += fmt::format("\t{}: {}, \"{}\", \"{}\" {{\n{}\t}}\n", kind, ++last_id_, name, type, body);
        return last_id_;
    }

    void connect(int child, int parent, const std::string& property = "") {
        connections += property.empty() ? fmt::format("\tC: \"OO\",{},{}\n", child, parent)
                                        : fmt::format("\tC: \"OP\",{},{}, \"{}\"\n", child, parent, property);
    }

    std::map<std::string, int> ids_;
    int last_id_ = 100;
};

}  // namespace

std::string fbx_text(const FbxScene& scene) {
    Writer writer;
    for (const FbxNode& node : scene.nodes) writer.add_node(node);
    for (const FbxTake& take : scene.takes) writer.add_take(take);
    const std::string settings = fmt::format(
        "\t\t\tP: \"UpAxis\", \"int\", \"Integer\", \"\",{}\n\t\t\tP: \"UnitScaleFactor\", \"double\", \"Number\", "
        "\"\",{}\n"
        "\t\t\tP: \"TimeMode\", \"enum\", \"\", \"\",6\n",
        scene.up_axis, scene.centimetres_per_unit);
    return fmt::format(
        "; FBX 7.4.0 project file\n; Made by framewise's sample maker. This is not game data.\n"
        "FBXHeaderExtension:  {{\n\tFBXVersion: 7400\n}}\nGlobalSettings:  {{\n{}}}\nObjects:  {{\n{}}}\nConnections:  "
        "{{\n{}}}\n",
        Writer::block(settings), writer.objects, writer.connections);
}

}  // namespace framewise
