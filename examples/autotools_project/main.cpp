#include <stdio.h>

#include "ports.hpp"

int main(int count, char** words) {
  for (int index = 1; index < count; ++index) {
    try {
      printf("port %d\n", read_port(words[index]));
    } catch (const BadPort& error) {
      printf("%s: %s\n", words[index], error.reason);
    }
  }
}
