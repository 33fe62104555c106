#pragma once

struct BadPort {
  const char* reason;
};

// Throws BadPort.
int read_port(const char* text);
