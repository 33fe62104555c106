// Reads a sensor three times. A bad reading throws, and the heater is switched off on the way out.
#include <avr/sleep.h>

struct SensorFault {
  int reading;
};

struct Heater {
  Heater() { Serial.println("heater on"); }
  ~Heater() { Serial.println("heater off"); }
};

const int readings[] = {19, -127, 21};
unsigned next = 0;

void setup() { Serial.begin(115200); }

void loop() {
  try {
    regulate();
  } catch (const SensorFault& fault) {
    Serial.println(String("fault: ") + fault.reading);
  }
  if (next == 3) halt();
}

void regulate() {
  Heater heater;
  const String label = "temperature: ";
  Serial.println(label + readSensor());
}

// Sleeping with interrupts off also ends a simulation.
void halt() {
  Serial.flush();
  cli();
  sleep_mode();
}
