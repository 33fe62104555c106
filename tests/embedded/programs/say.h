#pragma once
#include "board.h"

inline void say(const char* label, unsigned digit) {
  const char text[] = {' ', static_cast<char>('0' + digit), '\n', '\0'};
  board_puts(label);
  board_puts(text);
}
