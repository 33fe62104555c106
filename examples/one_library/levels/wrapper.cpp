#include "wrapper.hpp"

#include <exception>

#include "parser.hpp"

std::optional<std::vector<int>> load_level(const std::string& text, Log& log) noexcept {
  try {
    log.note("loading " + text);
    return parse_heights(text);
  } catch (const std::exception& error) {
    log.error(error.what());
    return std::nullopt;
  }
}
