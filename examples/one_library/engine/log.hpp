// One of the engine's interfaces. Both sides include this header as it is.
#pragma once
#include <string>

struct Service {
  virtual ~Service() = default;
};

struct Log : Service {
  virtual void note(const std::string& text) = 0;
  virtual void error(const std::string& text) = 0;
};
