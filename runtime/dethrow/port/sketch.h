/* The translator reads this before an Arduino sketch, as the IDE would. */
#if __has_include(<Arduino.h>)
#include <Arduino.h>
#endif
