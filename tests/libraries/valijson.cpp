// std: c++14
// package: libvalijson-dev picojson-dev
// library: valijson picojson.h
// flags: -DVALIJSON_USE_EXCEPTIONS=1 -DPICOJSON_USE_INT64
// Reads schemas, some of them wrong, and validates a document against a good one.
#include <valijson/adapters/picojson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "scenarios.hpp"

using valijson::adapters::PicoJsonAdapter;

static picojson::value parsed(const std::string& text) {
    picojson::value value;
    picojson::parse(value, text);
    return value;
}

static void validate(const picojson::value& rules, const picojson::value& document) {
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(PicoJsonAdapter(rules), schema);
    valijson::ValidationResults results;
    valijson::Validator().validate(schema, PicoJsonAdapter(document), &results);
    std::printf("%zu errors\n", results.numErrors());
}

void scenarios() {
    const picojson::value document = parsed(R"({"size": "large", "tags": [1]})");
    for (const char* rules : {R"({"type": "thing"})", R"({"properties": {"size": {"minimum": "none"}}})",
                              R"({"allOf": [{"$ref": "#/nowhere"}]})", R"({"required": 3})"})
        attempt("schema", [&] { validate(parsed(rules), document); });
    const picojson::value rules = parsed(R"({"properties": {"size": {"type": "number"}}, "required": ["name"]})");
    sweep("validate", [&] { validate(rules, document); });
}
