// All that the engine sees of the library. Nothing here throws.
#pragma once
#include <optional>
#include <vector>

#include "log.hpp"

std::optional<std::vector<int>> load_level(const std::string& text, Log& log) noexcept;
