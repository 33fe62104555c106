#include <Arduino.h>

int checked(int reading) {
  if (reading < 0) throw reading;
  return reading;
}

void setup() {
  Serial.begin(115200);
  try {
    Serial.println(checked(-4));
  } catch (int reading) {
    Serial.println(String("bad reading ") + reading);
  }
}

void loop() {}
