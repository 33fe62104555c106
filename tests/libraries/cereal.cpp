// std: c++14
// package: libcereal-dev
// library: cereal
// Saves a polymorphic drawing, and loads damaged copies of it.
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/polymorphic.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "scenarios.hpp"

struct Shape {
    virtual ~Shape() = default;
    virtual void draw() const = 0;
};
struct Label : Shape {
    std::string text = "a text that is too long for a small string";
    void draw() const override {}
    template <class Archive> void serialize(Archive& archive) { archive(text); }
};
struct Unregistered : Shape {
    void draw() const override {}
};
CEREAL_REGISTER_TYPE(Label)
CEREAL_REGISTER_POLYMORPHIC_RELATION(Shape, Label)

using Drawing = std::map<std::string, std::vector<std::shared_ptr<Shape>>>;

static std::string save(const Drawing& drawing) {
    std::ostringstream out;
    cereal::BinaryOutputArchive{out}(drawing);
    return out.str();
}

static void load(const std::string& bytes) {
    std::istringstream in(bytes);
    Drawing drawing;
    cereal::BinaryInputArchive{in}(drawing);
}

void scenarios() {
    const auto shared = std::make_shared<Label>();
    const Drawing drawing{{shared->text, {shared, std::make_shared<Label>(), shared}}};
    const std::string bytes = save(drawing);
    for (std::size_t size = 0; size <= bytes.size(); size += 23)
        attempt("cut short", [&] { load(bytes.substr(0, size)); });
    attempt("unknown name", [&] { load(std::string(bytes).replace(bytes.find("Label"), 1, "T")); });
    attempt("unregistered", [&] { save({{"layer", {shared, std::make_shared<Unregistered>()}}}); });
    sweep("save", [&] { save(drawing); });
    sweep("load", [&] { load(bytes); });
}
