#include "settings.hpp"

#include <nlohmann/json.hpp>

Settings read_settings(const std::string& text) {
  try {
    const auto document = nlohmann::json::parse(text);
    Settings settings{document.at("host").get<std::string>(), document.at("port").get<int>()};
    if (settings.port < 1 || settings.port > 65535) throw BadSettings("the port is out of range");
    return settings;
  } catch (const nlohmann::json::parse_error& error) {
    throw BadSettings("not JSON, at byte " + std::to_string(error.byte));
  } catch (const nlohmann::json::out_of_range&) {
    throw BadSettings("a key is missing");
  } catch (const nlohmann::json::type_error&) {
    throw BadSettings("a value has the wrong type");
  }
}
