#pragma once

#include <stdexcept>
#include <string>

struct Settings {
  std::string host;
  int port;
};

struct BadSettings : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws BadSettings.
Settings read_settings(const std::string& text);
