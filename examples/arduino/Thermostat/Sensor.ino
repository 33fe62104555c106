int readSensor() {
  const int reading = readings[next++];
  if (reading < -40) throw SensorFault{reading};
  return reading;
}
